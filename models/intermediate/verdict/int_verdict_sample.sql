-- One row per application to a known ad, with all that the verdict needs but the measure.
{{ config(materialized='view') }}

select
    applications.application_id,
    applications.ad_id,
    applications.callback,
    applications.arm,
    applications.is_reference,
    applications.cell,
    applications.pooled_cell,
    applications.controls,
    applications.cell_values,
    applications.cluster,
    case
        when applications.cluster = 'ad ' || applications.ad_id then 'ad'
        else coalesce(study.cluster_column, 'employer')
    end as clustered_by,
    settings.length_control as has_length_control,
    case when settings.length_control and ads.n_words > 0 then ln(ads.n_words) end as log_words
from {{ ref('int_sample') }} as applications
left join {{ ref('stg_ads') }} as ads using (ad_id)
cross join {{ ref('stg_verdict_options') }} as settings
cross join {{ ref('study') }} as study
