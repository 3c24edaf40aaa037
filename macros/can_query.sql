{# False while dbt parses, when it compiles before any build, and if --empty hides the rows. Macros then give stand-ins. #}
{% macro can_query(relation) %}
    {% if execute is not true %}
        {{ return(false) }}
    {% elif flags is defined and flags.WHICH in ['compile', 'generate'] %}
        {{ return(load_relation(relation) is not none) }}
    {% endif %}
    {{ return(relation is string or relation.limit != 0) }}
{% endmacro %}
