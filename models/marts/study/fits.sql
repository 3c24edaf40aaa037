-- One row per specification, outcome and cell.
select
    fits.* exclude (terms, dropped),
    specs.embedding,
    specs.is_simulated,
    specs.registration
from {{ ref('int_fits') }} as fits
inner join {{ ref('int_labelled_specs') }} as specs using (spec)
order by specs.spec_order, fits.outcome, fits.cell
