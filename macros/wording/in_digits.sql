-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{# A text with the words of the seed number_words in digits. #}
{% macro in_digits(text) -%}
    {% set seed = ref('number_words') -%}
    {% set query = 'select word, number::varchar from ' ~ seed ~ ' order by word' -%}
    {% set numbers = run_query(query).rows if can_query(seed) else [] -%}
    {% set words = literal('(?:' ~ numbers | map('first') | join('|') ~ ')\\b') -%}
    array_to_string(list_transform(
        string_split(regexp_replace({{ text }}, {{ words }}, '|\0|', 'g'), '|'),
        lambda part: case part
            when '' then ''
            {% for row in numbers %}
                when {{ literal(row[0]) }} then {{ literal(row[1]) }}
            {% endfor %}
            else part
        end
    ), '')
{%- endmacro %}
