-- One row per cell and term: whether points, ratios and odds agree that it predicts discrimination.
-- Its words begin with the overall finding, so selecting it builds that too.
-- depends_on: {{ ref('overall_verdicts') }}
select * exclude (is_index) from {{ ref('int_verdicts') }}
where not is_index
order by cell != 'all', cell, term_order
