-- One row per text and flagged passage. Patterns run only around trigger tokens, on a stretch of bounded length.
{{ config(materialized='shards') }}

with patterns as (select * from {{ ref('wording_patterns') }}),

stretches as ({{ trigger_stretches('patterns') }}),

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
        regexp_replace(original, '([^\pL\pN\s]*)\s[^\pL\pN]*$', '\1') as sentence,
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
    select text_key, pattern_id, rule, quote, sentence, start_offset, end_offset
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
select
    text_key,
    rule,
    quote,
    sentence,
    start_offset::integer as start_offset,
    end_offset::integer as end_offset,
    list_transform(regexp_extract_all(quote, '\b\d\d\b'), lambda age: age::integer) as ages
from passages
qualify row_number() over (partition by text_key, passage order by pattern_id, start_offset, -end_offset) = 1
