{# A stored macro that gives one value. dbt-duckdb's table_function makes those that give rows. #}
{% materialization scalar_function, adapter='duckdb' %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        create or replace macro {{ this }}({{ config.get('parameters') }}) as ({{ sql }})
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': []}) }}
{% endmaterialization %}


{# dbt's view, or its table if the study says `store_ngrams = true`. dbt cannot read a study while it parses. #}
{% materialization view_unless_stored, adapter='duckdb' %}
    {% set is_stored = run_query('select store_ngrams from ' ~ ref('stg_storage').render()).rows[0][0] %}
    {{ return(materialization_table_duckdb() if is_stored else materialization_view_duckdb()) }}
{% endmaterialization %}


{# dbt's own, except that the database is not asked to drop a backup that was never made. #}
{% macro drop_relation_if_exists(relation) %}
    {% if relation is not none and (load_cached_relation(relation) or not relation.identifier.endswith('__dbt_backup')) %}
        {% do adapter.drop_relation(relation) %}
    {% endif %}
{% endmacro %}
