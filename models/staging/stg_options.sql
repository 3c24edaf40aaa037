-- One row, with the settings of the placebo.
{{ config(materialized='view', meta={'inputs': ['options']}) }}

select
    (settings ->> 'placebo_shuffles')::integer as placebo_shuffles,
    (settings ->> 'seed')::bigint as seed
from {{ ref('load_study') }}
where input = 'options'
