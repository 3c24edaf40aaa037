{#
    Shapes that are known only at run time.
    Numbers alone go into the scoring SQL: the stereotypes' and embeddings' names never do.
#}
{% macro scoring_shape() %}
    {% set relation = ref('int_scoring_shape') %}
    {% if not can_query(relation) %}
        {{ return({'sizes': [2, 3], 'stereotypes': [1, 2], 'embeddings': [{'id': 1, 'dimension': 2}]}) }}
    {% endif %}
    {{ return(fromjson(run_query('select shape from ' ~ relation).rows[0][0])) }}
{% endmacro %}


{% macro term_names() %}
    {% set relation = ref('int_spec_terms') %}
    {% if not can_query(relation) %}
        {{ return(['technology']) }}
    {% endif %}
    {% set rows = run_query('select term from ' ~ relation ~ ' group by term order by min(term_order)').rows %}
    {{ return(rows | map('first') | list or ['technology']) }}
{% endmacro %}


{% macro standardised_statistics() %}
    {{ return(['mean', 'p50', 'p75', 'p90', 'p95', 'max']) }}
{% endmacro %}
