-- The linter misreads the indents of Jinja that writes no SQL.
-- noqa: disable=LT02

{# A rule's rows as one SQL string. #}
{% macro experience_pattern(rules, rule) -%}
    {{ literal(rules.patterns.get(rule, ['']) | join('|')) }}
{%- endmacro %}


{# Whether any row of a rule matches. Apart, the rows make far smaller automata than they do as alternatives. #}
{% macro experience_matches(rules, rule, text='passage') -%}
    ({% for pattern in rules.patterns.get(rule, ['']) -%}
        {{ ' or ' if not loop.first }}regexp_matches({{ text }}, {{ literal(pattern) }})
    {%- endfor %})
{%- endmacro %}


{# A text after each of some pairs of pattern and replacement, in order. #}
{% macro experience_replaced(text, rewrites) -%}
    {% set steps = [text] %}
    {% for pattern, replacement in rewrites %}
        {% set arguments = [steps[-1], literal(pattern), literal(replacement), "'g'"] %}
        {% do steps.append('regexp_replace(' ~ arguments | join(', ') ~ ')') %}
    {% endfor %}
    {{ steps[-1] | trim }}
{%- endmacro %}


{# The same, where few texts match any pattern: one scan spares the rest. #}
{% macro experience_rewritten(text, rewrites) -%}
    if(
        regexp_matches({{ text }}, {{ literal(rewrites | map('first') | join('|')) }}),
        {{ experience_replaced(text, rewrites) }},
        {{ text }}
    )
{%- endmacro %}
