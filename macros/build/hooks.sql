{% macro start_build() %}
    {% if is_building() %}
        {% do run_query(bookkeeping(stored_format())) %}
        {% do refuse_to_replace_users_relations() %}
        {{ set_build_status('running') }}
    {% endif %}
{% endmacro %}


{% macro finish_build(results) %}
    {% if is_building() %}
        {% if results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
            {{ set_build_status('failed') }};
        {% elif flags.EMPTY %}
            {{ set_build_status('empty') }};
        {% else %}
            {{ drop_outdated_relations() }}
            {{ set_build_status('complete') }};
        {% endif %}
        {{ tidy_folder(results) }}
    {% endif %}
{% endmacro %}


{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'seed']) }}
{% endmacro %}


{% macro set_build_status(status) %}
    delete from internal.build_project;
    create or replace table main.build_status as select '{{ status }}' as status, {{ format_version() }} as format_version
{% endmacro %}


{# Results of other inputs or code would pass for current. #}
{% macro drop_outdated_relations() %}
    {% set outdated = 'select relation from (' ~ outdated_relations() ~ ') semi join internal.build_owned using (relation)' %}
    {% set names = run_query(outdated).rows | map('first') | list %}
    {% if names %}
        {% set ours %}
            select relation, kind
            from ({{ existing_relations() }})
            semi join internal.build_owned using (relation, is_macro, comment)
        {% endset %}
        {% for name, kind in run_query(ours).rows if name in names %}
            drop {{ kind }} {{ name }};
        {% endfor %}
        delete from internal.build_keys where list_contains({{ names }}, relation);
        delete from internal.build_owned where list_contains({{ names }}, relation);
    {% endif %}
{% endmacro %}


{# Beside the warehouse: a report of other results, and the shards' rows for ads that have gone. See build/plugin.py. #}
{% macro tidy_folder(results) %}
    {% set file = '(select path from duckdb_databases() where database_name = current_database())' %}
    select retire_report({{ file }}, key_of_warehouse(list(keys::varchar))) from internal.build_keys as keys;
    {% for result in results if result.node.name == 'load_ads' and result.status == 'success' %}
        select prune_shards({{ file }}, list(text_key) || list(title_key)) from internal.load_ads;
    {% endfor %}
{% endmacro %}
