-- One row per way in which the study differs from its registered plan.
{{ config(materialized='view') }}

select * from {{ ref('load_deviations') }}
