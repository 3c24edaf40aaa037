-- One row per embedding, n-gram size, statistic and stereotype: the pooled within-ad test under that choice.
select
    curve.*,
    embeddings.is_baseline and curve.ngram_size = 3 and curve.statistic = 'p95' as is_baseline,
    study.is_simulated
from {{ ref('int_specification_curve') }} as curve
inner join {{ ref('load_embeddings') }} as embeddings using (embedding)
cross join {{ ref('study') }} as study
order by embeddings.embedding_id, curve.ngram_size, curve.statistic, curve.term
