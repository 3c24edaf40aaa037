-- Figure 1: callback rates, one row per pooled cell and group.
{{ config(materialized='view') }}

select
    cell,
    applicant_group,
    is_reference,
    n,
    rate,
    greatest(0, rate - 1.959964 * coalesce(rate_error, 1)) as ci_low,
    least(1, rate + 1.959964 * coalesce(rate_error, 1)) as ci_high,
    is_simulated
from {{ ref('callback_rates') }}
where is_reference or applicant_group != 'all'
