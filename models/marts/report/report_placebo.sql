-- One row per stereotype, with each test's share of false rejections in the placebo.
{{ config(materialized='view') }}

select
    stereotypes.stereotype_id,
    stereotypes.phrase,
    max(placebo.rejection_rate) filter (where placebo.test = 'probit') as probit,
    max(placebo.rejection_rate) filter (where placebo.test = 'within_ad') as within_ad,
    max(placebo.rejection_rate) filter (where placebo.test = 'verdict') as verdict
from {{ ref('placebo') }} as placebo
inner join {{ ref('stereotypes') }} as stereotypes on placebo.term = stereotypes.stereotype
group by stereotypes.stereotype_id, stereotypes.phrase
