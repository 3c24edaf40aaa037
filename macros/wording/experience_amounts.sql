-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{#
    One row per amount of experience in `mentions`, whose passages are in digits. Lengths of time that are no amounts
    are blanked first, and an amount that stands before another mention in the clause is left to that mention.
#}
{% macro experience_amounts(rules, mentions) %}
    {% set amount = experience_pattern(rules, 'amount') %}
    {% set other = literal('(?:' ~ rules.patterns.get('mention', ['']) | join('|') ~ ')') %}
    {% set blanks = [] %}
    {% for pattern in rules.patterns.get('not_amount', []) %}
        {% do blanks.append([pattern, ' # ']) %}
    {% endfor %}
    with masked as materialized (
        select
            text_key,
            mention_offset,
            {{ experience_rewritten('passage', blanks) }} as kept
        from {{ mentions }}
        where has_unit
    ),

    own as (
        select
            text_key,
            mention_offset,
            if(
                regexp_matches(kept, {{ other }}),
                regexp_replace(
                    regexp_replace(kept, '^.*' || {{ other }} || '(.*@)', '\1'), '@.*' || {{ other }} || '.*', '@'
                ),
                kept
            ) as words
        from masked
        where contains(kept, '@')
    ),

    parts as (
        select
            text_key,
            mention_offset,
            regexp_extract(
                found, {{ amount }}, ['before', 'first', 'first_unit', 'between', 'second', 'unit', 'after']
            ) as part
        from (select text_key, mention_offset, unnest(regexp_extract_all(words, {{ amount }})) as found from own)
    ),

    years as materialized (
        select
            text_key,
            mention_offset,
            try_cast(part['first'] as double)
            / if(coalesce(nullif(part['first_unit'], ''), part['unit']) like 'm%', 12, 1) as first_years,
            try_cast(part['second'] as double) / if(part['unit'] like 'm%', 12, 1) as second_years,
            concat(part['before'], part['between'], part['after']) != '' as is_ceiling,
            greatest(first_years, second_years) as top_years
        from parts
    )

    select text_key, mention_offset, first_years, second_years, is_ceiling, top_years
    from years
    where top_years <= 40 and (top_years > 0 or second_years is not null)
{% endmacro %}
