{# Without the database's name, views and macros keep working in a file that is renamed or attached. #}
{% macro ref() %}
    {% set relation = builtins.ref(*varargs, **kwargs).include(database=false) %}
    {# Under --empty, seeds and staging keep their rows: SQL is written from the first, and load jobs read the second. #}
    {% set keeps_rows = execute and flags.EMPTY and (relation.schema == 'seeds' or 'staging' in model.fqn) %}
    {{ return(relation.render() if keeps_rows else relation) }}
{% endmacro %}


{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{% macro relation_name(node) %}
    {{ return((node.schema ~ '.' ~ node.alias) | lower) }}
{% endmacro %}


{% macro is_stored_macro(node) %}
    {{ return(node.config.materialized in ['table_function', 'scalar_function']) }}
{% endmacro %}
