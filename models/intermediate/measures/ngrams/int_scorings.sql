-- One row per embedding and size of n-gram. The baseline is the paper's trigrams, on the study's first embedding.
select
    embeddings.embedding_id,
    embeddings.embedding,
    sizes.ngram_size,
    sizes.ngram_size = 3 as is_baseline_size,
    is_baseline_size and embeddings.is_baseline as is_baseline
from {{ ref('stg_embeddings') }} as embeddings
cross join {{ ref('stg_ngram_sizes') }} as sizes
