{#
    The seed experience_patterns as constants, which DuckDB compiles once.

    `patterns` maps each rule to its rows joined as alternatives, with every <term> written out. `digits` lists the
    rewrites in order. While dbt parses, all are stand-ins.
#}
{% macro experience_rules() %}
    {% set seed = ref('experience_patterns') %}
    {% if not can_query(seed) %}
        {{ return({'patterns': {}, 'digits': []}) }}
    {% endif %}
    {% set terms, patterns, digits = {}, {}, [] %}
    {% for row in run_query('select rule, pattern, replacement from ' ~ seed ~ ' order by step').rows %}
        {% set drafts = [row[1]] %}
        {% for term, meaning in terms.items() %}
            {% do drafts.append(drafts[-1].replace(term, meaning)) %}
        {% endfor %}
        {% if row[0].startswith('<') %}
            {% do terms.update({row[0]: drafts[-1]}) %}
        {% elif row[0] == 'digits' %}
            {% do digits.append([drafts[-1], row[2]]) %}
        {% else %}
            {% do patterns.update({row[0]: patterns.get(row[0], []) + [drafts[-1]]}) %}
        {% endif %}
    {% endfor %}
    {{ return({'patterns': patterns, 'digits': digits}) }}
{% endmacro %}
