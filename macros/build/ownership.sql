{#
    internal.build_owned lists the relations that agelens wrote, each with its comment.
    A table that a user puts in the place of one does not have that comment, and so is known to be theirs.
#}

{% macro is_owned(node) %}
    {{ return('agelens' in node.tags and node.config.materialized not in ['ephemeral', 'incremental']) }}
{% endmacro %}


{% macro record_ownership() %}
    {% set name = relation_name(model) %}
    delete from internal.build_owned where relation = {{ literal(name) }};
    {% if is_owned(model) %}
        {% set has_comment = is_stored_macro(model) or config.persist_relation_docs() %}
        insert into internal.build_owned
        values ({{ literal(name) }}, {{ is_stored_macro(model) }}, {{ literal(model.description if has_comment else '') }});
        {% if is_stored_macro(model) %}
            comment on macro {{ 'table' if model.config.materialized == 'table_function' }} {{ this }}
            is {{ literal(model.description) }};
        {% endif %}
    {% endif %}
{% endmacro %}


{# Every table, view and stored macro. `kind` is the words that DROP needs. #}
{% macro existing_relations() %}
    select lower(schema_name || '.' || name) as relation, kind, kind like 'macro%' as is_macro, coalesce(comment, '') as comment
    from (
        select database_name, schema_name, table_name as name, 'table' as kind, comment from duckdb_tables()
        union all
        select database_name, schema_name, view_name, 'view', comment from duckdb_views()
        union all
        select database_name, schema_name, function_name, if(function_type = 'macro', 'macro', 'macro table'), comment
        from duckdb_functions()
    )
    where database_name = current_database()
{% endmacro %}


{% macro refuse_to_replace_users_relations() %}
    {% set needed = [] %}
    {% for node in graph.nodes.values() if node.resource_type in ['model', 'seed'] and is_owned(node) %}
        {% do needed.append([relation_name(node), is_stored_macro(node)]) %}
    {% endfor %}
    {% set theirs %}
        select relation, is_macro, kind
        from ({{ existing_relations() }})
        anti join internal.build_owned using (relation, is_macro, comment)
    {% endset %}
    {% for name, is_macro, kind in run_query(theirs).rows if [name, is_macro] in needed %}
        {% do refuse_name(name, 'macro' if is_macro else kind) %}
    {% endfor %}
{% endmacro %}


{% macro refuse_name(name, kind) %}
    {{ exceptions.raise_compiler_error(
        'InputError: The warehouse has a ' ~ kind ~ ' of yours named ' ~ name ~ ', a name that agelens needs. Rename it.'
    ) }}
{% endmacro %}
