-- The cosine between two phrases, as the scores compute it. Null if a word has no vector.
{{ config(materialized='scalar_function', parameters='first_phrase, second_phrase, embedding_name := null') }}

-- The arguments are read where no table is in scope, so a caller's column can have any name.
with arguments as (
    select
        unnest([1, 2]) as side,
        unnest([first_phrase::varchar, second_phrase::varchar]) as phrase,
        embedding_name::varchar as named
),

words as (
    select
        side,
        coalesce(named, (select e.embedding from {{ ref('stg_embeddings') }} as e where e.is_baseline)) as chosen,
        unnest({{ words_of('phrase') }}) as word
    from arguments
),

sums as (
    select
        words.side,
        {{ summed('list(word_vectors.vector) filter (where word_vectors.word is not null)') }} as vector
    from words
    left join {{ ref('word_vectors') }} as word_vectors
        on words.word = word_vectors.word and words.chosen = word_vectors.embedding
    where words.word not in (select stop_words.word from {{ ref('stop_words') }} as stop_words)
    group by words.side
    having count(word_vectors.word) = count(*)
)

select
    nullif(
        list_cosine_similarity(any_value(vector) filter (where side = 1), any_value(vector) filter (where side = 2)),
        'nan'::float
    )
from sums
