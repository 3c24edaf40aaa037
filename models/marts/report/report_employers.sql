-- One row per employer, and one for the ads that name none, so that the counts add up to those of all ads.
{{ config(materialized='view') }}

with counts as (
    select lower(employer) as employer_key, count(*) as n_ads, count(severity) as n_flagged
    from {{ ref('ad_rankings') }}
    group by employer_key
)

select
    ranked.employer_rank,
    ranked.employer,
    counts.n_ads,
    counts.n_flagged,
    ranked.severity,
    ranked.n_distinct_ads,
    ranked.n_grave_ads,
    ranked.grave_share_low,
    ranked.grave_share_high
from counts
left join {{ ref('employer_rankings') }} as ranked on counts.employer_key = lower(ranked.employer)
