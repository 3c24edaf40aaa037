{% macro start_build() %}
    {% if flags.WHICH in ['build', 'run', 'seed'] %}
        create schema if not exists internal;
        create table if not exists internal.build_keys (relation varchar primary key, key varchar, definition varchar);
        {{ set_build_status('running') }}
    {% endif %}
{% endmacro %}


{# After a clean build, whatever was made from other inputs or code goes: it would pass for current. #}
{% macro finish_build(results) %}
    {% if execute and flags.WHICH in ['build', 'run', 'seed'] %}
        {% if results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
            {{ set_build_status('failed') }}
        {% else %}
            {% set stored, keys, current = stored_keys(), {}, {} %}
            {% for node in graph.nodes.values() if node.resource_type in ['model', 'seed'] %}
                {% do current.update({relation_name(node): node_key(node, stored, keys)}) %}
            {% endfor %}
            {% for name, kind in existing_kinds().items() if name in stored and stored[name][0] != current.get(name) %}
                drop {{ kind }} {{ name }};
                delete from internal.build_keys where relation = {{ literal(name) }};
            {% endfor %}
            {{ set_build_status('complete') }}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro set_build_status(status) %}
    create or replace table main.build_status as select '{{ status }}' as status, 1 as format_version
{% endmacro %}


{# Every table, view and stored macro: name -> the words that DROP needs. #}
{% macro existing_kinds(with_macros=true) %}
    {% set query %}
        select lower(table_schema || '.' || table_name), if(table_type = 'VIEW', 'view', 'table')
        from information_schema.tables
        where table_catalog = current_database()
        {% if with_macros %}
            union
            select lower(schema_name || '.' || function_name), if(function_type = 'macro', 'macro', 'macro table')
            from duckdb_functions()
            where database_name = current_database()
        {% endif %}
    {% endset %}
    {% set kinds = {} %}
    {% for name, kind in run_query(query).rows %}
        {% do kinds.update({name: kind}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
