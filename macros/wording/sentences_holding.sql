{#
    One row per sentence that holds one of some tokens, so that patterns run on a small part of the text.

    `token_ids` is a query for ids of stg_vocabulary. A sentence runs from its first token to the next sentence's.
    `passage` is that stretch of the text in lower case, with plain quotes, dashes and spaces. It has the same length,
    so a place in it plus `start_offset` is an offset into the ad.
#}
{% macro sentences_holding(token_ids) %}
    with hits as (
        select distinct text_key, sentence
        from (select text_key, unnest(token_ids) as token_id, unnest(sentences) as sentence from {{ ref('stg_texts') }})
        where token_id in ({{ token_ids }})
    ),

    spans as (
        select
            texts.text_key,
            texts.text,
            texts.sentences,
            texts.start_offsets,
            unnest(by_text.sentences) as sentence
        from {{ ref('stg_texts') }} as texts
        inner join (select text_key, list(sentence) as sentences from hits group by text_key) as by_text using (text_key)
    )

    select
        text_key,
        sentence,
        start_offsets[list_position(sentences, sentence)] as start_offset,
        coalesce(start_offsets[list_position(sentences, sentence + 1)], length(text)) as end_offset,
        substring(text, start_offset + 1, end_offset - start_offset) as original,
        translate(
            lower(original),
            '‘’´“”‐‑‒–—−' || chr(160) || chr(8239) || chr(9) || chr(10),
            '''''''""------    '
        ) as passage
    from spans
{% endmacro %}
