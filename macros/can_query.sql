{# False while dbt parses, under --empty, and when it compiles before any build. Macros then give small stand-ins. #}
{% macro can_query(relation) %}
    {% if execute is not true or (flags is defined and flags.EMPTY) %}
        {{ return(false) }}
    {% endif %}
    {{ return(flags is not defined or flags.WHICH not in ['compile', 'generate'] or load_relation(relation) is not none) }}
{% endmacro %}
