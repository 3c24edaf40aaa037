-- One row per cell and term: whether points, ratios and odds agree that it predicts discrimination.
select * exclude (is_index) from {{ ref('int_verdicts') }}
where not is_index
order by cell != 'all', cell, term_order
