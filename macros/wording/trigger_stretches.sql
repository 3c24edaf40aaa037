{#
    One row per trigger token in a text, with the patterns to try there and the words around it.

    `patterns` is a relation with `pattern_id` and `triggers`, which has bars between them. `original` is the text from `from_offset`, and `stretch`
    is its plain form with an underscore before the trigger, which starts at offset `anchor` of the text.
#}
{% macro trigger_stretches(patterns) %}
    {% set reach_tokens = 24 %}
    {% set reach_characters = 200 %}
    {% set block_size = 1000 %}
    {% set whole_up_to = 12000 %}

    with triggers as (
        select vocabulary.token_id, token = 'age' as may_be_heading, list(listed.pattern_id) as pattern_ids
        from {{ ref('stg_vocabulary') }} as vocabulary
        inner join (
            select pattern_id, unnest(string_split(triggers, '|')) as token from {{ patterns }}
        ) as listed using (token)
        group by vocabulary.token_id, token
    ),

    tokens as (
        select
            text_key,
            token_ids,
            sentences,
            start_offsets,
            unnest(token_ids) as token_id,
            unnest(sentences) as sentence,
            generate_subscripts(token_ids, 1) as place
        from {{ ref('stg_texts_and_titles') }}
    ),

    -- The stretch around a trigger is its sentence, and the sign before that.
    -- LIST_SLICE would cost a text's length for every trigger.
    hits as (
        select
            text_key,
            pattern_ids,
            start_offsets[place] as anchor,
            -- "Age limit:" takes the line below it, if that starts with a number.
            case
                when not may_be_heading then sentence
                when token_ids[place + 1] & 3 = 2 then sentences[place + 1]
                when token_ids[place + 2] & 3 = 2 then sentences[place + 2]
                else sentence
            end as last_sentence,
            greatest(anchor - {{ reach_characters }}, start_offsets[case
                {% for step in range(reach_tokens) %}
                    when sentences[place - {{ step + 1 }}] is distinct from sentence then place - {{ step }}
{% endfor %}
                else place - {{ reach_tokens }}
            end] - 1, 0) as from_offset,
            least(anchor + {{ reach_characters }}, start_offsets[case
                {% for step in range(1, reach_tokens) %}
                    when sentences[place + {{ step }}] > last_sentence then place + {{ step }}
{% endfor %}
                else place + {{ reach_tokens }}
            end]) as to_offset
        from tokens
        inner join triggers using (token_id)
    ),

    -- SUBSTRING counts from the start of a string, so a long text is cut into blocks to keep the time linear.
    cut_texts as (
        select
            text_key,
            if(
                strlen(text) <= {{ whole_up_to }}, [text], regexp_extract_all(text, '(?s).{1,{{ block_size }}}')
            ) as blocks
        from {{ ref('stg_texts_and_titles') }}
    ),

    placed as (
        select
            text_key,
            pattern_ids,
            anchor,
            from_offset,
            if(len(blocks) = 1, 0, from_offset // {{ block_size }}) as block,
            substring(
                if(len(blocks) = 1, blocks[1], concat(blocks[block + 1], blocks[block + 2])),
                from_offset - block * {{ block_size }} + 1,
                to_offset - from_offset
            ) as original
        from (
            select text_key, blocks, unnest(found, recursive := true)
            from cut_texts
            inner join (
                select text_key, list(struct_pack(pattern_ids, anchor, from_offset, to_offset)) as found
                from hits
                group by text_key
            ) using (text_key)
        )
    )

    -- Lower case, with plain quotes, dashes and spaces, one character for one. An underscore marks the trigger.
    select
        text_key,
        pattern_ids,
        anchor,
        from_offset,
        original,
        replace(lower(original), '_', ' ') as lowered,
        if(
            strlen(lowered) = length(lowered),
            lowered,
            regexp_replace(
                regexp_replace(regexp_replace(lowered, '[‘’ʼ´]', '''', 'g'), '[\p{Pd}−]', '-', 'g'),
                '[\p{Zs}\x{200b}]', ' ', 'g'
            )
        ) as plain,
        substring(plain, 1, anchor - from_offset) || '_' || substring(plain, anchor - from_offset + 1) as stretch
    from placed
{% endmacro %}
