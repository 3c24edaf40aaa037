-- One row per ad with a scored n-gram, embedding, size and stereotype.
{{ config(materialized='view') }}

select
    ads.ad_id,
    embeddings.embedding,
    statistics.ngram_size::integer as ngram_size,
    stereotypes.stereotype,
    statistics.* exclude (text_key, embedding_id, ngram_size, stereotype_id),
    {% for name in standardised_statistics() %}
        (statistics.{{ name }} - moments.{{ name }}_mean) / moments.{{ name }}_sd as {{ name }}_z,
    {% endfor %}
from {{ ref('int_text_statistics') }} as statistics
inner join {{ ref('stg_ads') }} as ads using (text_key)
inner join {{ ref('int_score_moments') }} as moments using (embedding_id, ngram_size, stereotype_id)
inner join {{ ref('stg_embeddings') }} as embeddings using (embedding_id)
inner join {{ ref('stg_stereotypes') }} as stereotypes using (stereotype_id)
