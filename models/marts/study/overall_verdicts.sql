-- One row per cell: the verdict on the index of all the terms that are predicted to raise discrimination.
select * exclude (is_index) from {{ ref('int_verdicts') }}
where is_index
order by cell != 'all', cell, term_order
