-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{#
    One row per passage that a pattern matches, with the plain words before, in and after it. Patterns run only around
    their trigger tokens. Of matches that overlap, the longest stands, and is dropped if it has no reading.
#}
{% macro wording_candidates() %}
    {% set patterns = wording_patterns() %}

    with patterns as (
        select
            unnest(range({{ patterns.rows | length }}))::smallint as pattern_id,
            unnest(string_split({{ literal(patterns.rows | map(attribute='candidate') | join(' ')) }}, ' ')) as candidate,
            unnest(string_split({{ literal(patterns.rows | map(attribute='triggers') | join(' ')) }}, ' ')) as triggers,
            unnest({{ patterns.rows | map(attribute='has_ending') | list }}) as has_ending
    ),

    stretches as ({{ trigger_stretches('patterns') }}),

    -- A filter on the result itself would be pushed down, and run each pattern twice.
    tried as (
        select
            text_key,
            anchor,
            from_offset,
            original,
            stretch,
            pattern_id,
            unnest([case pattern_id
                {% for pattern in patterns.rows %}
                    when {{ loop.index0 }} then regexp_extract(stretch, {{ literal(pattern.expression) }}, 1)
                {% endfor %}
            end]) as found
        from (select text_key, anchor, from_offset, original, stretch, unnest(pattern_ids) as pattern_id from stretches)
    ),

    matches as (
        select
            text_key,
            pattern_id,
            candidate,
            from_offset,
            original,
            replace(stretch, '_', '') as plain,
            regexp_replace(
                if(has_ending, regexp_replace(found, {{ literal(patterns.ending) }}, ''), found), '[^\w+½]+$', ''
            ) as marked,
            (anchor - strpos(marked, '_') + 1)::integer as start_offset,
            (start_offset + length(marked) - 1)::integer as end_offset
        from tried
        inner join patterns using (pattern_id)
        where found != ''
    ),

    openings as (
        select
            *,
            start_offset >= coalesce(max(end_offset) over (
                partition by text_key order by start_offset, end_offset, pattern_id
                rows between unbounded preceding and 1 preceding
            ), 0) as is_first
        from matches
    ),

    longest as (
        select *
        from (
            select *, max(if(is_first, start_offset, 0)) over (partition by text_key order by start_offset) as passage
            from openings
        )
        qualify row_number() over (
            partition by text_key, passage order by start_offset - end_offset, pattern_id, start_offset
        ) = 1
    )

    select
        hash(longest.text_key, longest.start_offset) as candidate_id,
        longest.text_key,
        longest.candidate,
        cues.cue,
        longest.start_offset,
        longest.end_offset,
        longest.from_offset,
        longest.original,
        left(longest.plain, longest.start_offset - longest.from_offset) as words_before,
        replace(longest.marked, '_', '') as words,
        substring(longest.plain, longest.end_offset - longest.from_offset + 1) as words_after
    from longest
    inner join (select distinct candidate, cue from {{ ref('wording_readings') }}) as cues using (candidate)
{% endmacro %}
