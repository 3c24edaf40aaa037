-- One row per application to a known ad, with its arm, weight and cluster. Pairs are the paper's view of it.
{{ config(materialized='view') }}

select
    applications.*,
    applications.applicant_group as arm,
    1.0 as weight,
    coalesce('employer ' || lower(ads.employer), 'ad ' || ads.ad_id) as cluster,
    ads.employer,
    applications.exclusion_reason is null as is_paired
from {{ ref('int_applications') }} as applications
inner join {{ ref('stg_ads') }} as ads using (ad_id)
