-- One row per unit and reason, for what the report says was left out of the data and of the baseline's pairs.
{{ config(materialized='view') }}

select
    unit,
    reason,
    sum(n)::bigint as n
from {{ ref('exclusions') }}
where (spec is null and unit != 'vector') or (spec = 'baseline' and outcome = 'against_older' and unit = 'pair')
group by unit, reason
