-- One row per stereotype that any specification of the curve would name, with how many would.
{{ config(materialized='view') }}

select
    stereotypes.stereotype_id,
    stereotypes.phrase,
    count(*) filter (where curve.is_finding and curve.estimate > 0) as n_more,
    count(*) filter (where curve.is_finding and curve.estimate < 0) as n_less,
    count(curve.estimate) as n_estimates
from {{ ref('specification_curve') }} as curve
inner join {{ ref('stereotypes') }} as stereotypes on curve.term = stereotypes.stereotype
group by stereotypes.stereotype_id, stereotypes.phrase
having n_more + n_less > 0
