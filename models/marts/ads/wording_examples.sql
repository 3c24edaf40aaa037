-- One row per top phrase of the three highest-scoring ads for each stereotype, from different employers.
with best_by_employer as (
    select
        scores.stereotype,
        max({ 'p95': scores.p95, 'ad_id': scores.ad_id, 'p95_z': scores.p95_z, 'text_key': ads.text_key }) as best
    from {{ ref('baseline_scores') }} as scores
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
    where scores.p95_z is null or scores.p95_z > 0
    group by scores.stereotype, lower(ads.employer), if(ads.employer is null, ads.text_key, 0)
),

chosen as materialized (
    select
        stereotype,
        unnest(best),
        row_number() over (partition by stereotype order by best desc) as ad_rank
    from (select stereotype, max(best) as best from best_by_employer group by stereotype, best.text_key)
    qualify ad_rank <= 3
)

select
    chosen.* exclude (text_key),
    phrases.phrase_rank,
    phrases.quote,
    phrases.similarity,
    phrases.start_offset,
    phrases.end_offset
from chosen
inner join {{ ref('top_phrases').render() }}((select list(c.ad_id) from chosen as c)) as phrases
    using (ad_id, stereotype)
order by chosen.stereotype, chosen.ad_rank, phrases.phrase_rank
