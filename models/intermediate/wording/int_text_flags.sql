-- One row per text and flagged passage. Patterns run only around trigger tokens, on a stretch of bounded length.
{{ config(meta={'store': 'shards'}) }}

{% set reach_tokens = 20 %}
{% set reach_characters = 200 %}
{% set block_size = 1000 %}
{% set whole_up_to = 12000 %}

with patterns as (select * from {{ ref('wording_patterns') }}),

triggers as (
    select vocabulary.token_id, list(listed.pattern_id) as pattern_ids
    from {{ ref('stg_vocabulary') }} as vocabulary
    inner join (select pattern_id, unnest(string_split(triggers, ' ')) as token from patterns) as listed using (token)
    group by vocabulary.token_id
),

tokens as (
    select
        text_key,
        sentences,
        start_offsets,
        unnest(token_ids) as token_id,
        unnest(sentences) as sentence,
        generate_subscripts(token_ids, 1) as place
    from {{ ref('stg_texts') }}
),

-- The stretch around a trigger stays inside its sentence. LIST_SLICE would cost a text's length for every trigger.
hits as (
    select
        text_key,
        pattern_ids,
        start_offsets[place] as anchor,
        greatest(anchor - {{ reach_characters }}, start_offsets[case
            {% for step in range(reach_tokens) %}
                when sentences[place - {{ step + 1 }}] is distinct from sentence then place - {{ step }}
            {% endfor %}
            else place - {{ reach_tokens }}
        end]) as from_offset,
        least(anchor + {{ reach_characters }}, start_offsets[case
            {% for step in range(1, reach_tokens) %}
                when sentences[place + {{ step }}] > sentence then place + {{ step }}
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
    from {{ ref('stg_texts') }}
),

placed as (
    select
        text_key,
        pattern_ids,
        anchor,
        from_offset,
        if(len(blocks) = 1, 0, from_offset // {{ block_size }}) as block,
        substring(
            concat(blocks[block + 1], blocks[block + 2]),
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
),

-- Lower case, with plain quotes, dashes and spaces, one character for one. An underscore marks the trigger.
stretches as (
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
),

tried as (
    select
        text_key,
        anchor,
        from_offset,
        original,
        stretch,
        pattern_id,
        case pattern_id
            {% for pattern_id, expression in wording_patterns(ref('wording_patterns'), 'pattern_id') %}
                when {{ pattern_id }}
                    then regexp_extract(stretch, {{ literal('\\b(?:' ~ expression ~ ')(?:\\b|\\B\\W|$)') }})
            {% endfor %}
        end as words
    from (select text_key, anchor, from_offset, original, stretch, unnest(pattern_ids) as pattern_id from stretches)
),

matches as materialized (
    select
        text_key,
        anchor,
        pattern_id,
        rule,
        stretch,
        string_split(coalesce(needs, ''), ' ') as needed,
        string_split(coalesce(exceptions, ''), ' ') as excepted,
        anchor - strpos(words, '_') + 1 as start_offset,
        start_offset + length(regexp_replace(words, '[^\w+½]+$', '')) - 1 as end_offset,
        substring(original, start_offset - from_offset + 1, end_offset - start_offset) as quote
    from tried
    inner join patterns using (pattern_id)
    where contains(words, '_')
),

contexts as (
    select text_key, anchor, pattern_id, list(context) as holding
    from (
        select
            text_key,
            anchor,
            pattern_id,
            stretch,
            unnest(string_split(replace(array_to_string(needed || excepted, ' '), '+', ' '), ' ')) as context
        from matches
    )
    where
        case context
            {% for context, expression in wording_patterns(ref('wording_contexts'), 'context') %}
                when {{ literal(context) }} then regexp_matches(stretch, {{ literal(expression) }})
            {% endfor %}
        end
    group by text_key, anchor, pattern_id
),

kept as (
    select text_key, pattern_id, rule, quote, start_offset, end_offset
    from (
        select matches.*, coalesce(contexts.holding, []) as held
        from matches
        left join contexts using (text_key, anchor, pattern_id)
    )
    where
        not list_has_any(held, excepted)
        and list_bool_or(list_transform(needed, lambda need: need = '' or list_has_all(held, string_split(need, '+'))))
),

openings as (
    select
        *,
        start_offset >= coalesce(max(end_offset) over (
            partition by text_key order by start_offset, pattern_id, end_offset
            rows between unbounded preceding and 1 preceding
        ), 0) as is_first
    from kept
),

passages as (
    select
        *,
        max(if(is_first, start_offset, 0)) over (partition by text_key order by start_offset) as passage
    from openings
)

-- Of matches that overlap, the one whose pattern has the lowest id stands.
select text_key, rule, quote, start_offset::integer as start_offset, end_offset::integer as end_offset
from passages
qualify row_number() over (partition by text_key, passage order by pattern_id, start_offset, -end_offset) = 1
