{# The rows of ad_ngrams and of ngram_similarities for some ads: all of them in the models, a sample in their tests. #}
{% macro ngrams_of(ads) %}
    {% for size in scoring_shape().sizes %}
        {{ 'union all' if not loop.first }}
        select
            windows.ad_id,
            {{ size }} as ngram_size,
            windows.position,
            {{ ngram_text(size) }} as ngram
        from (
            select
                ad_id,
                generate_subscripts(word_ids, 1) as position,
                {{ window_columns(size) }}
            from {{ ads }}
        ) as windows
        {{ join_tokens(size) }}
    {% endfor %}
{% endmacro %}


{% macro similarities_of(ads) %}
    {% set shape = scoring_shape() %}

    {% for embedding in shape.embeddings %}
        {% set is_first_embedding = loop.first %}
        {% for size in shape.sizes %}
            {{ 'union all' if not (is_first_embedding and loop.first) }}
            (
                with ngrams as (
                    select
                        *,
                        count(*) as n_occurrences
                    from (select {{ window_columns(size) }} from {{ ads }})
                    where word_{{ size }} is not null
                    group by all
                    -- No row is added. DuckDB cannot tell how many an UNNEST gives, and would hash this side of each join.
                    union all by name
                    (select range as n_occurrences from range(1000000000) limit (select 0)) -- noqa: AM09
                ),

                cosines as ({{ window_cosines('ngrams', embedding, [size], shape.stereotypes) }})

                select
                    embeddings.embedding,
                    {{ size }} as ngram_size,
                    {{ ngram_text(size) }} as ngram,
                    stereotypes.stereotype,
                    {{ cosine_for('stereotypes.stereotype_id', size, shape.stereotypes) }} as similarity,
                    cosines.n_occurrences
                from cosines
                {{ join_tokens(size) }}
                cross join {{ ref('stg_stereotypes') }} as stereotypes
                cross join {{ ref('stg_embeddings') }} as embeddings
                where cosines.length_{{ size }} is not null and embeddings.embedding_id = {{ embedding.id }}
            )
        {% endfor %}
    {% endfor %}
{% endmacro %}
