-- One row per embedding: the share of the ads' words that it knows, and the commonest that it does not.
with counts as (
    select
        word_id,
        count(*) as n
    from (select unnest(word_ids) as word_id from {{ ref('stg_ads') }})
    group by word_id
),

words as (
    select
        embeddings.embedding_id,
        vocabulary.token as word,
        counts.n,
        known.word_id is not null as is_known
    from counts
    inner join {{ ref('stg_vocabulary') }} as vocabulary on counts.word_id = vocabulary.token_id
    cross join {{ ref('stg_embeddings') }} as embeddings
    left join {{ ref('int_scoring_words') }} as known
        on counts.word_id = known.word_id and embeddings.embedding_id = known.embedding_id
)

select
    embedding_id,
    sum(n * is_known::integer) / sum(n) as word_coverage,
    list_slice(list(word order by n desc, word asc) filter (where not is_known), 1, 25) as commonest_unknown_words
from words
group by embedding_id
