{#
    The rows of wording_patterns or wording_contexts as (key, RE2 expression) pairs, so that a model can
    write each out as a constant, which DuckDB compiles once. docs/flags.md describes the shorthand.

    The trigger's mark is an underscore, because that is part of a word and so leaves word boundaries where they were.
#}
{% macro wording_patterns(seed, key) %}
    {% set terms_seed = ref('wording_terms') %}
    {% if not can_query(seed) %}
        {{ return([['young', '_young']]) }}
    {% endif %}
    {# A term may use those above it, so the last is spelled out first. #}
    {% set terms = run_query('select term, pattern from ' ~ terms_seed ~ ' order by term_order desc').rows %}
    {% set pairs = [] %}
    {% for row in run_query('select ' ~ key ~ ', pattern from ' ~ seed ~ ' order by 1').rows %}
        {% set steps = [row[1]] %}
        {% for term in terms %}
            {% do steps.append(steps[-1].replace('{' ~ term[0] ~ '}', '(' ~ term[1] ~ ')')) %}
        {% endfor %}
        {% set spaced = steps[-1].replace(' ', '[\\s-]+').replace('~', '[\\s-]*') %}
        {% do pairs.append([row[0], spaced.replace('(', '(?:').replace('@', '_')]) %}
    {% endfor %}
    {{ return(pairs) }}
{% endmacro %}
