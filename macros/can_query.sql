{# False while dbt parses, and when it compiles for the docs before any build. Macros then give small stand-ins. #}
{% macro can_query(relation) %}
    {% if execute is not true %}
        {{ return(false) }}
    {% endif %}
    {{ return(flags is not defined or flags.WHICH not in ['compile', 'generate'] or load_relation(relation) is not none) }}
{% endmacro %}
