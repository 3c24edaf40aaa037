-- One row per way in which the study differs from its registered plan. Empty if it has no plan.
select * from {{ ref('stg_deviations') }}
