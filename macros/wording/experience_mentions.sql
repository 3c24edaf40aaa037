-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{#
    One row per mention of experience, with the offsets of its clause.

    `passage` is the clause in lower case, with plain punctuation, a space at each end and @ for the word itself, so
    "experienced" reads "@d". `next_words` is the start of what follows it.

    The text is cut once at its mentions, and each sees a bounded stretch of its neighbours. Time is therefore linear
    in the text's length, which it would not be if each mention looked up its own sentence.
#}
{% macro experience_mentions(rules) %}
    {% set reach = 160 %}
    {% set spaces = "' ' || chr(9) || chr(10) || chr(13) || chr(160)" %}
    {% set breaks = '.!?;\\n•·▪●*|' %}
    {# Full stops, semicolons and line breaks that end no clause. Each rewrite keeps the length; ¤ stands for a stop. #}
    {% set joins = [
        ['\\b(yrs?|mos?|min|max|exp|approx|req|incl|prev|sr|jr|vs|[a-z])\\.|(&amp|&nbsp|&#[0-9]+);', '\\1\\2 '],
        ['\\.([0-9]|net\\b|js\\b)', '¤\\1'],
        ['(\\b(?:of|and|or|in|with|a|an|the|to|no|not|least|but|is|on|years.?) ?)\\n([a-z0-9])', '\\1 \\2'],
    ] %}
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

    joined as (
        select
            text_key,
            mention_offset,
            word,
            length(raw_before) as n_before,
            {{ experience_replaced("replace(raw_before || raw_after, '@', ' ')", joins) }} as stretch
        from surroundings
    ),

    sides as (
        select
            text_key,
            mention_offset,
            word,
            regexp_extract(left(stretch, n_before), '[^{{ breaks }}]*$') as line_before,
            substring(stretch, n_before + length(word) + 1) as rest,
            -- A heading takes the line below it, and any further lines of the form "Sales: 2 years".
            regexp_matches(rest, '^[a-z &/()]{0,25}:[ \r]*\n')
            or (
                length(line_before) < 25
                and regexp_matches(rest, '^(?: required)?\s*\n[^a-z0-9]*(?:[0-9]|min|at least|none)')
            ) as is_heading,
            if(
                is_heading,
                regexp_extract(
                    rest, '^[^\n]*\n[^a-z0-9]*[^{{ breaks }}]*(?:\n[^a-z0-9]*[^\n:.]+: [0-9]+ year[^\n.]*)*'
                ),
                regexp_extract(rest, '^[^{{ breaks }}]*')
            ) as line_after
        from joined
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
            ) as lead_out
        from sides
    )

    select
        text_key,
        mention_offset,
        mention_offset - length(lead_in) as start_offset,
        mention_offset + length(word) + length(lead_out) as end_offset,
        regexp_replace(regexp_replace(regexp_replace(
            replace(concat(' ', lead_in, if(word = 'experiencing', '@ing', '@'), lead_out, ' '), '¤', '.'),
            '[‘’´`]', '''', 'g'), '[‐‑‒–—−]', '-', 'g'),
            '[\s\x{a0}\x{202f}*•|]{2,}|[\t\n\r\x{a0}\x{202f}|]', ' ', 'g'
        ) as passage,
        substring(rest, length(lead_out) + 2, 60) as next_words
    from clauses
{% endmacro %}
