-- One row per specification, outcome and cell.
select
    fits.* exclude (terms, dropped, callbacks_per_log_odds),
    specs.embedding,
    study.is_simulated
from {{ ref('int_fits') }} as fits
inner join {{ ref('int_specifications') }} as specs using (spec)
cross join {{ ref('study') }} as study
order by specs.spec_order, fits.outcome, fits.cell
