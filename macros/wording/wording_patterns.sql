{#
    The rows of wording_patterns with their shorthand written out, so that a model can hold each as a constant, which
    DuckDB compiles once. docs/flags.md describes the shorthand.

    The trigger's mark is an underscore, because that is part of a word and so leaves word boundaries where they were.
    `ending` is the term {end}, which a match needs and a quote leaves out.
#}
{% macro wording_patterns() %}
    {% set seed, terms_seed = ref('wording_patterns'), ref('wording_terms') %}
    {% if not can_query(seed) %}
        {% set stand_in = {'candidate': 'young', 'triggers': 'young', 'has_ending': false, 'expression': '(_young)'} %}
        {{ return({'rows': [stand_in], 'ending': '$'}) }}
    {% endif %}
    {% set rows = run_query('select candidate, pattern from ' ~ seed ~ ' order by all').rows %}
    {% set draft = namespace(lines=rows | map('last') | join('\n') ~ '\n{end}') %}
    {# A term may use those above it, so the last is spelled out first. #}
    {% for term in run_query('select term, pattern from ' ~ terms_seed ~ ' order by term_order desc').rows %}
        {% set draft.lines = draft.lines.replace('{' ~ term[0] ~ '}', '(' ~ term[1] ~ ')') %}
    {% endfor %}
    {% set signs = [('(', '(?:'), (' ', '[\\s:=()-]+'), ('~', '[\\s:=()-]*'), ('@', '_')] %}
    {% for sign, meaning in signs %}
        {% set draft.lines = draft.lines.replace(sign, meaning) %}
    {% endfor %}
    {% set lines, patterns = draft.lines.split('\n'), [] %}
    {% for row in rows %}
        {% set line = lines[loop.index0] %}
        {% do patterns.append({
            'candidate': row[0],
            'triggers': line.split('_(?:')[1].split(')')[0],
            'has_ending': lines[-1] in line,
            'expression': '(?:^|\\W)(' ~ line ~ ')(?:\\b|\\W|$)',
        }) %}
    {% endfor %}
    {{ return({'rows': patterns, 'ending': lines[-1] ~ '$'}) }}
{% endmacro %}
