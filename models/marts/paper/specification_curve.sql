-- One row per embedding, n-gram size, statistic and stereotype: the pooled within-ad test under that choice.
select
    curve.*,
    measures.measure = 'similarity' as is_baseline,
    study.is_simulated
from {{ ref('int_specification_curve') }} as curve
inner join {{ ref('int_similarity_measures') }} as measures using (embedding, ngram_size, statistic)
cross join {{ ref('study') }} as study
order by measures.embedding_id, curve.ngram_size, curve.statistic, curve.term
