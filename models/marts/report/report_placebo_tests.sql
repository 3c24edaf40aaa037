-- One row per test, with its share of false rejections in the placebo over all stereotypes.
{{ config(materialized='view') }}

select
    test,
    sum(n_rejections) / sum(n_tests) as rejection_rate
from {{ ref('placebo') }}
group by test
