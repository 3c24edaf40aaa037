-- One row per embedding and stereotype: how well the paper's score tells the ads that ask for it from the others.
with demands as (
    select ad_id, stereotype, is_asked from {{ ref('int_ad_demands') }}
    where is_asked is not null
),

-- Rounded scores make few groups, so a million ads need no sort.
counts as (
    select
        scores.embedding,
        scores.stereotype,
        round(scores.p95, 5) as score,
        count(*) filter (where demands.is_asked) as n_asked,
        count(*) filter (where not demands.is_asked) as n_others
    from {{ ref('ad_scores') }} as scores
    inner join demands using (ad_id, stereotype)
    where
        scores.ngram_size = (select scorings.ngram_size from {{ ref('int_scorings') }} as scorings where is_baseline)
        and scores.p95 is not null
    group by all
),

ranked as (
    select
        *,
        sum(n_others) over (partition by embedding, stereotype order by score) - n_others / 2 as n_others_below
    from counts
),

summed as (
    select
        embedding,
        stereotype,
        sum(n_asked)::bigint as n_asked,
        sum(n_asked + n_others)::bigint as n_ads,
        sum(n_asked * n_others_below) / nullif(sum(n_asked) * sum(n_others), 0) as auc
    from ranked
    group by embedding, stereotype
)

select
    embeddings.embedding,
    qualities.stereotype,
    coalesce(summed.n_ads, 0) as n_ads,
    coalesce(summed.n_asked, 0) as n_asked,
    summed.auc,
    case
        when coalesce(least(summed.n_asked, summed.n_ads - summed.n_asked), 0) < 10 then 'unknown'
        when summed.auc >= 0.85 then 'good'
        when summed.auc >= 0.7 then 'fair'
        else 'poor'
    end as agreement
from {{ ref('stg_embeddings') }} as embeddings
cross join {{ ref('int_qualities') }} as qualities
semi join {{ ref('stg_stereotypes') }} as stereotypes on qualities.stereotype = stereotypes.stereotype
left join summed on embeddings.embedding = summed.embedding and qualities.stereotype = summed.stereotype
order by embeddings.embedding_id, qualities.quality_order
