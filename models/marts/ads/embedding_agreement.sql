-- One row per further embedding and stereotype: how far its scores of the ads follow the baseline embedding's.
select
    other.embedding,
    other.stereotype,
    round(nullif(corr(baseline.p95, other.p95), 'nan'::double), 8) as correlation
from {{ ref('ad_scores') }} as other
inner join {{ ref('load_embeddings') }} as embeddings using (embedding)
inner join {{ ref('baseline_scores') }} as baseline using (ad_id, stereotype)
where not embeddings.is_baseline and other.ngram_size = 3
group by other.embedding, other.stereotype
