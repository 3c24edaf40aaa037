-- For a list of ads: one row per scored trigram and stereotype, on the baseline embedding.
{{ config(materialized='table_function', parameters='ad_ids') }}
{% set stereotypes = scoring_shape().stereotypes %}

with cosines as ({{ trigrams_of('ad_id in (select unnest(ad_ids::varchar[]))', stereotypes) }})

select
    cosines.ad_id,
    stereotypes.stereotype,
    cosines.position,
    {{ ngram_text(3) }} as ngram,
    {{ cosine_for('stereotypes.stereotype_id', 3, stereotypes) }} as similarity,
    cosines.start_offset,
    (cosines.last_offset + length(token_3.token))::integer as end_offset
from cosines
{{ join_tokens(3) }}
cross join {{ ref('stg_stereotypes') }} as stereotypes
