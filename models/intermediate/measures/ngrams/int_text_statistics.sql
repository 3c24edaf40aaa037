-- One row per text with a scored n-gram, embedding, size and stereotype.
{{ config(materialized='shards', meta={'holds_cosines': true}) }}
{% set shape = scoring_shape() %}
-- Cosines are counted in steps of 2^-28, because percentiles are found faster among integers than among floats.
{% set unit = 268435456 %}

with windows as not materialized (
    select
        text_key,
        {{ sliding_window_columns(shape.sizes | max, 'text_number') }}
    from (select text_key, word_ids, row_number() over () as text_number from {{ ref('stg_texts') }} where is_english)
),

{% for embedding in shape.embeddings %}
    cosines_{{ embedding.id }} as (
        {{ window_cosines('windows', embedding, shape.sizes, shape.stereotypes, are_sliding=true, unit=unit) }}
    ),
{% endfor %}

-- One column per size and stereotype while aggregating. The 100th percentile is the maximum.
wide as (
    {% for embedding in shape.embeddings %}
        {{ 'union all' if not loop.first }}
        select
            text_key,
            {{ embedding.id }}::smallint as embedding_id,
            [
                {% for size in shape.sizes %}
                    {% for id in shape.stereotypes %}
                        {
                            'ngram_size': {{ size }}::tinyint,
                            'stereotype_id': {{ id }}::smallint,
                            'n_ngrams': count(length_{{ size }})::integer,
                            'total': sum(cosine_{{ size }}_{{ id }}) / {{ unit }},
                            'squares': sum(cosine_{{ size }}_{{ id }} * cosine_{{ size }}_{{ id }}) / {{ unit * unit }},
                            'percentiles': quantile_cont(cosine_{{ size }}_{{ id }}::integer, [0.5, 0.75, 0.9, 0.95, 1])
                        }{{ ',' if not loop.last }}
                    {% endfor %}{{ ',' if not loop.last }}
                {% endfor %}
            ] as summaries
        from cosines_{{ embedding.id }}
        group by text_key
    {% endfor %}
),

summaries as (
    select
        text_key,
        embedding_id,
        unnest(summaries, max_depth := 2)
    from wide
)

select
    text_key,
    embedding_id,
    ngram_size,
    stereotype_id,
    n_ngrams,
    {{ clamped('total / n_ngrams') }}::float as mean,
    if(has_enough, greatest(squares - total * total / n_ngrams, 0) / (n_ngrams - 1), null)::float as variance,
    {% for name in ['p50', 'p75', 'p90', 'p95'] %}
        if(has_enough, {{ clamped('percentiles[' ~ loop.index ~ '] / ' ~ unit) }}, null)::float as {{ name }},
    {% endfor %}
    {{ clamped('percentiles[5] / ' ~ unit) }}::float as max
from (select *, n_ngrams >= {{ min_ngrams() }} as has_enough from summaries)
where n_ngrams > 0
