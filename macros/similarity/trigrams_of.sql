{#
    The baseline embedding's cosines for every trigram of the ads that meet a condition, one column per stereotype.
    Each trigram has the offsets in the ad's text at which its first and its last word start.
#}
{% macro trigrams_of(condition, stereotypes) %}
    with trigrams as (
        select
            ad_id,
            generate_subscripts(word_ids, 1) as position,
            unnest({{ of_words('start_offsets') }}) as start_offset,
            unnest({{ of_words('start_offsets') }}[3:]) as last_offset,
            {{ window_columns(3) }}
        from {{ ref('stg_ads') }}
        where is_english and {{ condition }}
    )

    select * from ({{ window_cosines('trigrams', scoring_shape().embeddings[0], [3], stereotypes, are_sliding=true) }})
    where length_3 is not null
{% endmacro %}
