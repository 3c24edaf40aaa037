-- The four ways in which a pair can end, one row each.
{{ config(materialized='view') }}

select
    outcomes.pair_outcome,
    count(pairs.ad_id) as n,
    count(pairs.ad_id) / nullif(sum(count(pairs.ad_id)) over (), 0) as share
from (
    values ('neither', 0, 0), ('both', 1, 1), ('reference_only', 1, 0), ('other_only', 0, 1)
) as outcomes (pair_outcome, reference_callback, callback)
left join {{ ref('pairs') }} as pairs using (reference_callback, callback)
group by outcomes.pair_outcome
order by n desc, outcomes.pair_outcome asc
