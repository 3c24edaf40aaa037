-- One row per ad, in reading order: the gravest flag that stands, then demands, then scores.
-- A passage that an employer repeats is new in only one of its ads. Minimum ages and pro-older wording play no part.
with ads as (
    select
        ad_id,
        title,
        employer,
        row_number as place,
        -- Without an employer, only ads with the same text are known to share one.
        coalesce('named ' || lower(employer), 'text ' || text_key) as author,
        row_number() over (partition by lower(employer), text_key order by place) = 1 as is_first_copy
    from {{ ref('stg_ads') }}
),

passages as (
    select
        flags.ad_id,
        flags.kind,
        flags.severity,
        row_number() over (
            partition by ads.author, flags.rule, regexp_replace(lower(flags.quote), '[^a-z0-9]+', ' ', 'g')
            order by ads.place, flags.field, flags.start_offset
        ) = 1 as is_new
    from {{ ref('ad_flags') }} as flags
    inner join ads using (ad_id)
    where flags.counts_against
),

flags as (
    select
        ad_id,
        min(severity) as severity,
        {% for kind in ['explicit', 'coded'] %}
            count(*) filter (where kind = '{{ kind }}') as n_{{ kind }},
            count(*) filter (where kind = '{{ kind }}' and is_new) as n_new_{{ kind }},
        {% endfor %}
    from passages
    group by ad_id
),

-- A house rule's flag may stand in the place of a ceiling's.
capped as (
    select distinct caps.ad_id
    from {{ ref('int_ad_flags') }} as caps
    inner join {{ ref('ad_flags') }} as flags using (ad_id, field)
    where
        caps.rule = 'experience_cap' and flags.counts_against
        and caps.start_offset < flags.end_offset and caps.end_offset > flags.start_offset
),

demands as (
    select ad_id, count(*) filter (where asked.is_asked and qualities.predicted_sign = 'positive') as n_demands
    from {{ ref('int_ad_demands') }} as asked
    inner join {{ ref('int_qualities') }} as qualities using (stereotype)
    where asked.is_asked is not null
    group by ad_id
),

against_older as (
    select stereotype from {{ ref('stg_stereotypes') }}
    qualify predicted_sign = 'positive' or not bool_or(predicted_sign = 'positive') over ()
),

scores as (
    select
        ad_id,
        round(avg(p95_z), 6) as wording_score,
        arg_max(stereotype, p95_z) as top_stereotype
    from {{ ref('baseline_scores') }}
    inner join against_older using (stereotype)
    group by ad_id
),

joined as (
    select
        ads.ad_id,
        ads.title,
        ads.employer,
        {% for name in ['n_explicit', 'n_coded', 'n_new_explicit', 'n_new_coded'] %}
            coalesce(flags.{{ name }}, 0) as {{ name }},
        {% endfor %}
        capped.ad_id is not null as has_cap,
        scores.wording_score,
        scores.top_stereotype,
        ads.is_first_copy,
        flags.severity,
        demands.n_demands,
        reposts.repost_of,
        coalesce(originals.original_id, ads.ad_id) as original_id
    from ads
    left join flags using (ad_id)
    left join capped using (ad_id)
    left join demands using (ad_id)
    left join scores using (ad_id)
    left join {{ ref('int_reposts') }} as reposts using (ad_id)
    left join {{ ref('int_original_ads') }} as originals using (ad_id)
)

select
    row_number() over (
        order by
            severity asc nulls last, n_demands desc nulls last, repost_of is null desc,
            n_new_explicit desc, n_new_coded desc, wording_score desc nulls last, ad_id asc
    ) as ad_rank,
    *
from joined
order by ad_rank
