-- One row per fit and term. A term without a number has a status that says why.
with terms as (
    select
        spec,
        outcome,
        cell,
        is_reliable,
        unnest(terms, recursive := true)
    from {{ ref('int_fits') }}
)

select
    terms.*,
    case when terms.p_value < 0.01 then '**' when terms.p_value < 0.05 then '*' else '' end as stars,
    specs.embedding,
    specs.is_simulated,
    specs.registration
from terms
inner join {{ ref('int_labelled_specs') }} as specs using (spec)
order by specs.spec_order, terms.outcome, terms.cell, terms.term_order
