-- One row per embedding and stereotype: its nearest words, and whether it is closer to a sense that is not meant.
with sense_words as (
    select
        stereotypes.stereotype_id,
        senses.sense,
        senses.is_meant,
        unnest(string_split(senses.words, ' ')) as word
    from {{ ref('senses') }} as senses
    inner join {{ ref('stg_stereotypes') }} as stereotypes
        on senses.phrase = array_to_string(stereotypes.all_words, ' ')
),

closeness as (
    select
        embeddings.embedding_id,
        sense_words.stereotype_id,
        sense_words.sense,
        sense_words.is_meant,
        round(avg(list_cosine_similarity(word_vectors.vector, targets.unit_vector)), 6) as similarity
    from {{ ref('word_vectors') }} as word_vectors
    inner join sense_words using (word)
    inner join {{ ref('stg_embeddings') }} as embeddings using (embedding)
    inner join {{ ref('int_stereotype_vectors') }} as targets using (embedding_id, stereotype_id)
    group by embeddings.embedding_id, sense_words.stereotype_id, sense_words.sense, sense_words.is_meant
    having count(*) >= 2
),

compared as (
    select
        embedding_id,
        stereotype_id,
        arg_max(sense, similarity) filter (where not is_meant) as other_sense,
        max(similarity) filter (where is_meant) as meant_similarity,
        max(similarity) filter (where not is_meant) as other_similarity
    from closeness
    group by embedding_id, stereotype_id
),

nearest as (
    select
        embedding,
        stereotype,
        list(word order by word_rank) as nearest_words
    from {{ ref('table_a3') }}
    group by embedding, stereotype
)

select
    embeddings.embedding,
    stereotypes.stereotype,
    case
        when compared.other_similarity > compared.meant_similarity then 'wrong_sense'
        when compared.other_similarity <= compared.meant_similarity then 'ok'
        else 'unchecked'
    end as sense_status,
    compared.* exclude (embedding_id, stereotype_id),
    nearest.nearest_words
from {{ ref('stg_embeddings') }} as embeddings
cross join {{ ref('stg_stereotypes') }} as stereotypes
left join compared using (embedding_id, stereotype_id)
left join nearest using (embedding, stereotype)
