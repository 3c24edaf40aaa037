-- One row per measure and term: the pooled verdict if it rested on that measure.
select
    terms.embedding,
    terms.ngram_size,
    terms.statistic,
    curve.* exclude (measure),
    curve.measure = settings.measure as is_baseline,
    study.is_simulated,
    curve.measure,
    terms.term_order
from {{ ref('int_specification_curve') }} as curve
inner join {{ ref('int_curve_terms') }} as terms using (measure, term)
cross join {{ ref('stg_verdict_options') }} as settings
cross join {{ ref('study') }} as study
order by terms.embedding_id nulls first, terms.ngram_size, terms.statistic, curve.term
