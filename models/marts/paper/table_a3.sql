-- Table A3: the ten nearest words, one row per embedding, stereotype and word. A phrase's own words do not count.
{% set shape = scoring_shape() %}

with nearest as (
    {% for embedding in shape.embeddings %}
        {% set array = 'float[' ~ embedding.dimension ~ ']' %}
        {{ 'union all' if not loop.first }}
        select
            embeddings.embedding,
            targets.stereotype_id,
            max(
                {
                    'similarity': array_cosine_similarity(words.vector, targets.unit_vector::{{ array }}),
                    'word': words.word
                },
                30
            ) as candidates
        from (
            select
                word,
                vector::{{ array }} as vector
            from {{ ref('word_vectors') }}
            where
                embedding = (
                    select any_value(e.embedding) from {{ ref('stg_embeddings') }} as e
                    where e.embedding_id = {{ embedding.id }}
                )
                and len(vector) = {{ embedding.dimension }}
                and regexp_full_match(word, '[a-z]+')
        ) as words
        cross join (
            select * from {{ ref('int_stereotype_vectors') }}
            where embedding_id = {{ embedding.id }}
        ) as targets
        inner join {{ ref('stg_embeddings') }} as embeddings using (embedding_id)
        group by embeddings.embedding, targets.stereotype_id
    {% endfor %}
)

select
    words.embedding,
    stereotypes.stereotype,
    row_number() over (
        partition by words.embedding, stereotypes.stereotype order by words.similarity desc, words.word asc
    ) as word_rank,
    words.word,
    words.similarity
from (select * exclude (candidates), unnest(candidates, recursive := true) from nearest) as words
inner join {{ ref('stg_stereotypes') }} as stereotypes using (stereotype_id)
where not list_contains(stereotypes.all_words, words.word)
qualify word_rank <= 10
order by words.embedding, stereotypes.stereotype_id, word_rank
