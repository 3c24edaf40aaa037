{#
    The baseline embedding's cosines for every trigram of the ads that meet a condition, one column per stereotype.
    Each trigram has the offsets in the ad's text at which its first and its last word start.
#}
{% macro trigrams_of(condition, stereotypes) %}
    {# The words are picked here, after the condition, and not for every ad as stg_ads would pick them. #}
    with chosen as (
        select
            ad_id,
            row_number,
            list_filter(token_ids, {{ is_word() }}) as word_ids,
            list_where(start_offsets, list_transform(token_ids, {{ is_word() }})) as word_offsets
        from {{ ref('stg_ads') }}
        where is_english and {{ condition }}
    ),

    trigrams as (
        select
            ad_id,
            generate_subscripts(word_ids, 1) as position,
            unnest(word_offsets) as start_offset,
            unnest(word_offsets[3:]) as last_offset,
            {{ sliding_window_columns(3, 'row_number') }}
        from chosen
    )

    select * from ({{ window_cosines('trigrams', scoring_shape().embeddings[0], [3], stereotypes, are_sliding=true) }})
    where length_3 is not null
{% endmacro %}
