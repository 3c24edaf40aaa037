-- One row per cell and stereotype: the within-ad test, and whether the test by employer confirms it.
with tests as (
    select
        cell,
        n,
        callbacks_per_log_odds,
        unnest(terms, recursive := true)
    from {{ ref('int_fits') }}
    where spec = 'baseline' and outcome = 'within_ad'
),

probits as (
    select
        cell,
        term,
        count(*) filter (where p_value < 0.05) as n_significant_probits,
        count(p_value) as n_probits
    from (
        select
            term,
            p_value,
            unnest(list_distinct([cell, 'all'])) as cell
        from {{ ref('estimates') }}
        where spec = 'baseline' and outcome = 'against_older'
    )
    group by cell, term
)

select
    tests.cell,
    tests.term,
    case
        when tests.status != 'ok' then 'too_small'
        when not tests.is_finding then 'none'
        when tests.estimate > 0 then 'against_older'
        else 'favours_older'
    end as finding,
    tests.estimate,
    tests.ci_low,
    tests.ci_high,
    tests.p_value,
    tests.p_adjusted,
    tests.p_confirmation,
    tests.is_confirmed,
    tests.estimate * tests.callbacks_per_log_odds as callbacks_per_100,
    tests.ci_low * tests.callbacks_per_log_odds as callbacks_per_100_low,
    tests.ci_high * tests.callbacks_per_log_odds as callbacks_per_100_high,
    tests.detectable * tests.callbacks_per_log_odds as detectable_per_100,
    tests.n,
    probits.n_significant_probits,
    probits.n_probits,
    tests.term_order,
    specs.embedding,
    specs.is_simulated,
    specs.registration
from tests
left join probits using (cell, term)
inner join {{ ref('int_labelled_specs') }} as specs on specs.spec = 'baseline'
order by tests.cell != 'all', tests.cell, tests.term_order
