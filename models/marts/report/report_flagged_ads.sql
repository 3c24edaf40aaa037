-- One row per ad with a flag that has a severity, even a dismissed one, since a reader may take that decision back.
{{ config(materialized='view') }}

with flagged as (select ad_id from {{ ref('ad_flags') }} where severity is not null),

demands as (
    select demands.ad_id, list(qualities.quality_order order by qualities.quality_order) as qualities
    from {{ ref('int_ad_demands') }} as demands
    inner join {{ ref('int_qualities') }} as qualities using (stereotype)
    where demands.is_asked and demands.ad_id in (select ad_id from flagged)
    group by demands.ad_id
)

select
    ad_id,
    ranked.ad_rank,
    ranked.severity,
    ranked.title,
    ranked.employer,
    employers.employer_rank,
    ranked.repost_of,
    coalesce(demands.qualities, []) as qualities
from {{ ref('ad_rankings') }} as ranked
left join {{ ref('employer_rankings') }} as employers on lower(ranked.employer) = lower(employers.employer)
left join demands using (ad_id)
where ad_id in (select ad_id from flagged)
