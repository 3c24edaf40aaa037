-- One row per test, with its share of false rejections in the placebo over all stereotypes.
{{ config(materialized='view') }}

select
    test,
    sum(placebo.n_tests)::bigint as n_tests,
    sum(placebo.n_rejections)::bigint as n_rejections,
    sum(placebo.n_rejections) / sum(placebo.n_tests) as rejection_rate
from {{ ref('placebo') }} as placebo
group by test
