-- One row per application that is in a pair, reference applicants too, with its controls and its ad's employer.
{{ config(meta={'store': 'view'}) }}

select
    applications.ad_id,
    ads.employer,
    applications.controls
from {{ ref('int_applications') }} as applications
inner join {{ ref('stg_ads') }} as ads using (ad_id)
where applications.exclusion_reason is null
