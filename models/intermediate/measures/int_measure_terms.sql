-- One row per measure of the ads' text that a verdict can rest on, and term.
select
    'similarity' as measure,
    stereotype as term,
    stereotype_id::integer as term_order,
    phrase as label,
    predicted_sign
from {{ ref('stg_stereotypes') }}
union all
select
    'demands' as measure,
    stereotype as term,
    quality_order as term_order,
    asks_for as label,
    predicted_sign
from {{ ref('int_qualities') }}
