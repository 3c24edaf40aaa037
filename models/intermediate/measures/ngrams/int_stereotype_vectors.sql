-- One row per embedding and stereotype: the sum of the phrase's word vectors, scaled to length 1.
with phrase_words as (
    select
        stereotype_id,
        unnest(words) as word
    from {{ ref('stg_stereotypes') }}
),

sums as (
    select
        embeddings.embedding_id,
        phrase_words.stereotype_id,
        {{ summed('list(word_vectors.vector order by word_vectors.word)') }} as vector
    from phrase_words
    inner join {{ ref('word_vectors') }} as word_vectors using (word)
    inner join {{ ref('stg_embeddings') }} as embeddings using (embedding)
    group by embeddings.embedding_id, phrase_words.stereotype_id
)

select
    embedding_id,
    stereotype_id,
    list_transform(vector, lambda part: part / sqrt(list_inner_product(vector, vector)))::float[] as unit_vector
from sums
