-- The rows of ad_scores that the paper uses: trigrams on the baseline embedding, for ads with a 95th percentile.
{{ config(meta={'store': 'view'}) }}

select
    scores.ad_id,
    scores.stereotype,
    scores.p50,
    scores.p75,
    scores.p95,
    scores.max,
    scores.p95_z,
    scores.embedding
from {{ ref('ad_scores') }} as scores
inner join {{ ref('load_embeddings') }} as embeddings using (embedding)
where embeddings.is_baseline and scores.ngram_size = 3 and scores.p95 is not null
