-- One row per ad: what it says about experience.
{{ config(materialized='view') }}

select
    ads.ad_id,
    coalesce(recoded.requirement, 'not_mentioned') as requirement,
    recoded.min_years,
    recoded.max_years,
    coalesce(recoded.has_cap, false) as has_cap,
    recoded.quote,
    recoded.start_offset,
    recoded.end_offset,
    coalesce(paper.paper_no_experience, false) as paper_no_experience,
    coalesce(paper.paper_low_experience, false) as paper_low_experience
from {{ ref('stg_ads') }} as ads
left join {{ ref('int_text_paper_experience') }} as paper using (text_key)
left join {{ ref('int_text_experience') }} as recoded using (text_key)
