{# A Python model's table, made again only when its code or anything that it descends from has changed. #}
{% materialization keyed, adapter='duckdb', supported_languages=['python'] %}
    {% set must_run = start_job() %}
    {% if must_run %}
        {% call statement('main', language='python', auto_begin=false) -%}
{{ compiled_code }}

def materialize(result, connection):
    from agelens.build.store import store
    store(connection, {{ tojson(make_intermediate_relation(this).render()) }}, result)
{% if 'study' in config.get('meta') %}
    from agelens.load.study import require_unchanged
    require_unchanged({{ config.get('meta') }}, dict(connection.sql("select input, key from internal.load_study").fetchall()))
{% endif %}
        {%- endcall %}
    {% endif %}
    {{ return(finish_job(must_run)) }}
{% endmaterialization %}


{# Whether the job must run. It then fills dbt's intermediate relation, through a cursor outside dbt's transaction.
   The old table goes first, to free its room, unless `meta.reads_itself` says that the job takes rows from it. #}
{% macro start_job() %}
    {% set existing = load_cached_relation(this) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% call statement('begin') %}select 1{% endcall %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% if existing and existing.is_table and not should_full_refresh() and is_current() %}
        {% do store_raw_result('main', message='UNCHANGED', code='UNCHANGED', rows_affected=0) %}
        {{ return(false) }}
    {% endif %}
    {% if should_full_refresh() or not config.get('meta', {}).get('reads_itself') %}
        {% do drop_relation_if_exists(existing) %}
    {% endif %}
    {% do adapter.commit() %}
    {{ return(true) }}
{% endmacro %}


{# Contracts, hooks and docs are as for any table. #}
{% macro finish_job(has_run) %}
    {% set table = this.incorporate(type='table') %}
    {% if has_run %}
        {% do drop_relation_if_exists(load_cached_relation(this)) %}
        {% do adapter.rename_relation(make_intermediate_relation(table), table) %}
    {% endif %}
    {% if config.get('contract').enforced %}
        {{ get_assert_columns_equivalent('select * from ' ~ table) }}
    {% endif %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{% macro is_current() %}
    {% set query %}
        select count(*) = 0
        from ({{ lineage() }}) as wanted
        full join (from internal.build_keys where relation = {{ literal(relation_name(model)) }}) as built
            using (ancestor, digest)
        where wanted.digest is null or built.digest is null
    {% endset %}
    {{ return(run_query(query).rows[0][0]) }}
{% endmacro %}
