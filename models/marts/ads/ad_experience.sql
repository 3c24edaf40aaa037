-- One row per ad: what it says about experience.
{{ config(materialized='view') }}

with caps as (
    select
        ad_id,
        list(start_offset) filter (where field = 'text') as start_offsets
    from {{ ref('int_ad_flags') }}
    where rule = 'experience_cap'
    group by ad_id
),

readings as (
    select
        ads.ad_id,
        ads.text_key,
        recoded.* exclude (text_key),
        caps.ad_id is not null as has_cap,
        -- "More than 5 years will not be considered" reads as a floor until its flag is known.
        recoded.max_years is null and len(list_filter(
            caps.start_offsets, lambda cap: cap >= recoded.start_offset and cap < recoded.end_offset
        )) > 0 as is_reversed
    from {{ ref('stg_ads') }} as ads
    left join {{ ref('int_text_experience') }} as recoded using (text_key)
    left join caps using (ad_id)
)

select
    readings.ad_id,
    coalesce(readings.requirement, 'not_mentioned') as requirement,
    case when readings.is_reversed is not true then readings.min_years end as min_years,
    case when readings.is_reversed then readings.min_years else readings.max_years end as max_years,
    readings.has_cap,
    readings.quote,
    readings.start_offset,
    readings.end_offset,
    coalesce(paper.paper_no_experience, false) as paper_no_experience,
    coalesce(paper.paper_low_experience, false) as paper_low_experience
from readings
left join {{ ref('int_text_paper_experience') }} as paper using (text_key)
