-- One row per embedding and stereotype, with its nearest words as Table A3 prints them.
{{ config(materialized='view') }}

select
    embeddings.embedding_id,
    embeddings.embedding,
    stereotypes.stereotype_id,
    stereotypes.phrase,
    string_agg(printf('%s %.2f', nearest.word, nearest.similarity), ', ' order by nearest.word_rank) as words
from {{ ref('table_a3') }} as nearest
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
inner join {{ ref('embeddings') }} as embeddings using (embedding)
group by embeddings.embedding_id, embeddings.embedding, stereotypes.stereotype_id, stereotypes.phrase
