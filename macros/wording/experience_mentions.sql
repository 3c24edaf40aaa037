-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{#
    One row per mention of experience, with the offsets of its clause: the part of its sentence, as the tokeniser cut
    it, that lies between semicolons or bars.

    `passage` is the clause in lower case, with plain punctuation, a space at each end and @ for the word itself, so
    "experienced" reads "@d". `next_words` is the start of what follows it.

    The text is cut once at its mentions, and each sees a bounded stretch of its neighbours. Time is therefore linear
    in the text's length, which it would not be if each mention took its sentence out of the whole text.
#}
{% macro experience_mentions(rules) %}
    {% set reach = 160 %}
    {% set spaces = "' ' || chr(9) || chr(10) || chr(13) || chr(160)" %}
    {# A sentence is known by its first token, so the signs that belong to its first and last tokens are named here. #}
    {% set opening = literal('[ (\\[<>~$£€½"“‘]*(?:\\B\\.)?$') %}
    {% set through_closing = literal('(?s)^(?:.*[\\pL\\pN])?[ )\\]%+#:,"”’\']*') %}
    with split as (
        select
            text_key,
            string_split(
                regexp_replace(
                    replace(lower(text), chr(1), ' '), {{ experience_pattern(rules, 'mention') }}, chr(1) || '\0', 'g'
                ),
                chr(1)
            ) as pieces
        from {{ ref('stg_texts') }}
    ),

    pieces as (
        select text_key, unnest(pieces) as piece, generate_subscripts(pieces, 1) as place
        from split
    ),

    surroundings as (
        select
            text_key,
            place,
            (sum(length(piece)) over in_text - length(piece))::integer as mention_offset,
            regexp_extract(left(piece, 20), {{ experience_pattern(rules, 'mention') }}) as word,
            right(concat(lag(piece, 2) over in_text, lag(piece) over in_text), {{ reach }}) as raw_before,
            left(concat(piece, lead(piece) over in_text, lead(piece, 2) over in_text), {{ reach + 60 }}) as raw_after
        from pieces
        window in_text as (partition by text_key order by place)
        qualify place > 1
    ),

    tokens as (
        select text_key, unnest(sentences) as sentence, unnest(start_offsets) as start_offset
        from {{ ref('stg_texts') }}
    ),

    sentence_starts as (
        select text_key, min(start_offset) as start_offset
        from tokens
        group by text_key, sentence
    ),

    sentence_bounds as (
        select
            text_key,
            start_offset,
            lead(start_offset) over in_text as end_offset,
            lead(start_offset, 2) over in_text as next_end_offset
        from sentence_starts
        window in_text as (partition by text_key order by start_offset)
    ),

    -- The last start at or before each mention. DuckDB runs an ASOF join of few texts as a loop over all pairs.
    mentions_and_starts as (
        select
            * exclude (start_offset),
            max(start_offset) over (
                partition by text_key order by coalesce(mention_offset, start_offset)
            ) as start_offset
        from (
            select * from surroundings
            union all by name
            select * from sentence_starts
        )
    ),

    in_sentence as (
        select
            mentions.text_key,
            mentions.mention_offset,
            mentions.word,
            substring(mentions.raw_after, length(mentions.word) + 1) as rest,
            right(mentions.raw_before, mentions.mention_offset - bounds.start_offset) as words_before,
            regexp_extract(left(mentions.raw_before, length(mentions.raw_before) - length(words_before)), {{ opening }})
            || words_before as sentence_before,
            mentions.mention_offset + length(mentions.word) as rest_offset,
            coalesce(left(rest, bounds.end_offset - rest_offset), rest) as sentence_after,
            coalesce(left(rest, bounds.next_end_offset - rest_offset), rest) as through_next_sentence
        from mentions_and_starts as mentions
        inner join sentence_bounds as bounds using (text_key, start_offset)
        where mentions.mention_offset is not null
    ),

    sides as (
        select
            text_key,
            mention_offset,
            word,
            rest,
            -- A stop opens only a number, as in ".5 years".
            regexp_extract(regexp_replace(sentence_before, '^ *\.([^0-9]|$)', '\1'), '[^;|]*$') as line_before,
            -- A heading takes the sentence below it, and any further lines of the form "Sales: 2 years".
            regexp_matches(sentence_after, '^[a-z &/()]{0,25}:[ \r]*[\n•●▪·*-][^a-z0-9]*$')
            or (
                length(line_before) < 25
                and regexp_matches(rest, '^(?: required)?\s*\n[^a-z0-9]*(?:[0-9]|min|at least|none|no exp)')
            ) as is_heading,
            regexp_extract(
                regexp_extract(if(is_heading, through_next_sentence, sentence_after), '^[^;|]*'), {{ through_closing }}
            ) as clause_after,
            clause_after || if(
                is_heading,
                regexp_extract(
                    substring(rest, length(clause_after) + 1), '^(?:\n[^a-z0-9]*[^\n:.]+: [0-9]+ year[^\n.]*)*'
                ),
                ''
            ) as line_after
        from in_sentence
    ),

    -- A clause that runs out of reach loses its broken word.
    clauses as (
        select
            *,
            ltrim(
                if(length(line_before) = {{ reach }}, regexp_replace(line_before, '^[^ ]{0,30} ', ''), line_before),
                '-–)' || {{ spaces }}
            ) as lead_in,
            rtrim(
                if(
                    length(line_after) > {{ reach }},
                    regexp_replace(left(line_after, {{ reach }}), ' [^ ]*$', ''),
                    line_after
                ),
                {{ spaces }}
            ) as lead_out,
            concat(
                ' ', replace(lead_in, '@', ' '), if(word = 'experiencing', '@ing', '@'), replace(lead_out, '@', ' '), ' '
            ) as marked
        from sides
    )

    select
        text_key,
        mention_offset,
        mention_offset - length(lead_in) as start_offset,
        mention_offset + length(word) + length(lead_out) as end_offset,
        regexp_replace(regexp_replace(regexp_replace(
            regexp_replace(marked, '([a-z@])\.', '\1 ', 'g'),
            '[‘’´`]', '''', 'g'), '[‐‑‒–—−]', '-', 'g'),
            '[\s\x{a0}\x{202f}*•|]{2,}|[\t\n\r\x{a0}\x{202f}|]', ' ', 'g'
        ) as passage,
        substring(rest, length(lead_out) + 2, 60) as next_words
    from clauses
{% endmacro %}
