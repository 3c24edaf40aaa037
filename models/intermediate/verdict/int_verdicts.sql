-- One row per cell and term, the index included, as `verdicts` and `overall_verdicts` show them.
with tests as (
    select fits.* exclude (terms), unnest(nested.terms, recursive := true)
    from {{ ref('verdict_fits') }} as fits
    inner join {{ ref('int_verdict_fits') }} as nested using (cell)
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
        where spec = 'baseline' and outcome = 'against_older' and is_reliable
    )
    group by cell, term
)

select
    tests.cell,
    tests.term,
    settings.measure,
    case
        when tests.status != 'ok' then 'too_small'
        when not tests.is_named then 'none'
        when tests.points > 0 then 'against_older'
        else 'favours_older'
    end as finding,
    tests.odds as estimate,
    tests.odds - tests.odds_margin as ci_low,
    tests.odds + tests.odds_margin as ci_high,
    tests.p_value,
    tests.p_adjusted,
    100 * tests.points as callbacks_per_100,
    100 * (tests.points - tests.points_margin) as callbacks_per_100_low,
    100 * (tests.points + tests.points_margin) as callbacks_per_100_high,
    100 * tests.detectable as detectable_per_100,
    tests.n,
    probits.n_significant_probits,
    probits.n_probits,
    coalesce(terms.term_order, 0) as term_order,
    coalesce(terms.label, 'all those predicted to raise discrimination') as label,
    coalesce(terms.predicted_sign, 'positive') as predicted_sign,
    tests.is_dummy,
    tests.status,
    tests.cell_kind,
    array_to_string(tests.controls, ', ') as controls,
    tests.clustered_by,
    tests.n_clusters,
    embeddings.embedding,
    study.is_simulated,
    {{ registration("'verdict'") }} as registration,
    tests.is_index
from tests
cross join {{ ref('stg_verdict_options') }} as settings
cross join {{ ref('study') }} as study
left join {{ ref('int_verdict_terms') }} as terms on tests.term = terms.term and not tests.is_index
left join probits on tests.cell = probits.cell and terms.term = probits.term
left join {{ ref('stg_embeddings') }} as embeddings on embeddings.is_baseline and settings.measure = 'similarity'
