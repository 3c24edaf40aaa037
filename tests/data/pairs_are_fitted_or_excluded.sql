-- In every probit, the pairs of its cell = the pairs that it used + the pairs excluded from it.
-- The within-ad test counts ads in the same way.
with available as (
    select
        unnest(['against_older', 'against_younger']) as outcome,
        unnest([cell, pooled_cell]) as fitted_cell
    from {{ ref('pairs') }}
    union all
    select 'within_ad' as outcome, fitted_cell
    from (select distinct ad_id, pooled_cell, unnest([cell, 'all']) as fitted_cell from {{ ref('pairs') }})
),

expected as (
    select
        specs.spec,
        available.outcome,
        available.fitted_cell as cell,
        count(*) as n
    from available
    inner join {{ ref('int_specifications') }} as specs on list_contains(specs.outcomes, available.outcome)
    group by specs.spec, available.outcome, available.fitted_cell
),

excluded as (
    select
        spec,
        outcome,
        cell,
        sum(n) as n
    from {{ ref('exclusions') }}
    where unit in ('pair', 'ad')
    group by spec, outcome, cell
)

select *
from expected
left join {{ ref('fits') }} as fits using (spec, outcome, cell)
left join excluded using (spec, outcome, cell)
where expected.n is distinct from fits.n + coalesce(excluded.n, 0)
