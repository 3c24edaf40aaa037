-- One row per application to a known ad, with its arm, weight and cluster. Pairs are the paper's view of it.
-- An outcome, arm, weight or control may be null: each estimator counts what it cannot use.
{{ config(materialized='view') }}

with joined as (
    select
        applications.*,
        loaded.outcomes,
        loaded.cell_values,
        loaded.weight,
        loaded.chosen_cluster,
        coalesce(ads.employer, loaded.employer) as employer
    from {{ ref('int_applications') }} as applications
    inner join {{ ref('stg_applications') }} as loaded using (application_id)
    left join {{ ref('stg_ads') }} as ads on applications.ad_id = ads.ad_id
    where loaded.has_ad
)

select
    *,
    applicant_group as arm,
    coalesce('cluster ' || chosen_cluster, 'ad ' || ad_id) as gap_cluster,
    case
        when count(chosen_cluster) over () > 0 then gap_cluster
        else coalesce('employer ' || lower(employer), 'ad ' || ad_id)
    end as cluster,
    exclusion_reason is null as is_paired
from joined
