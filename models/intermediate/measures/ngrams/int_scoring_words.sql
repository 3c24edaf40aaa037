-- One row per embedding and word of the ads that it knows, with the word's product with each stereotype.
{% set shape = scoring_shape() %}

with words as (
    select
        embeddings.embedding_id,
        vocabulary.token_id as word_id,
        word_vectors.vector
    from {{ ref('word_vectors') }} as word_vectors
    inner join {{ ref('stg_vocabulary') }} as vocabulary on word_vectors.word = vocabulary.token
    inner join {{ ref('stg_embeddings') }} as embeddings using (embedding)
    where vocabulary.is_word
)

{% for embedding in shape.embeddings %}
    {% set array = 'float[' ~ embedding.dimension ~ ']' %}
    {{ 'union all' if not loop.first }}
    select
        words.*,
        array_inner_product(words.vector::{{ array }}, words.vector::{{ array }}) as squared_length,
        [
            {% for id in shape.stereotypes %}
                array_inner_product(
                    words.vector::{{ array }},
                    (
                        select targets.unit_vector::{{ array }}
                        from {{ ref('int_stereotype_vectors') }} as targets
                        where targets.embedding_id = {{ embedding.id }} and targets.stereotype_id = {{ id }}
                    )
                ){{ ',' if not loop.last }}
            {% endfor %}
        ] as projections
    from words
    where words.embedding_id = {{ embedding.id }}
{% endfor %}
