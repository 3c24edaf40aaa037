-- One row per ad: what it says about experience.
{{ config(meta={'store': 'view'}) }}

select
    ads.ad_id,
    coalesce(paper.paper_no_experience, false) as paper_no_experience,
    coalesce(paper.paper_low_experience, false) as paper_low_experience
from {{ ref('stg_ads') }} as ads
left join {{ ref('int_text_paper_experience') }} as paper using (text_key)
