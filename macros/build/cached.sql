{#
    Builds a model only when its key has changed: its own code, or anything upstream of it.
    `meta.store` says what it becomes:

        table (default), view
        shards          a table, computed shard by shard and only for new texts (python/agelens/build/shards.py)
        resumed         a table that stays when only the ads have changed, for its Python job to cut back and add to
        macro           a stored SQL macro with `meta.parameters`
        table_macro     the same, for use after FROM
#}
{% materialization cached, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set store = config.meta_get('store', 'table') %}
    {% set stored = stored_keys() %}
    {% set keys = {} %}
    {% set key = node_key(model, stored, keys) %}
    {# Without the database's name, views keep working in a file that is renamed or attached. #}
    {% set code = compiled_code | replace('"' ~ this.database ~ '".', '') %}
    {% set key_without_ads = node_key(model, stored, {}, ignoring='ads') if store in ['shards', 'resumed'] else '' %}
    {% set definition = local_md5(code ~ model.description ~ tojson(model.columns) ~ key_without_ads) %}
    {% set name = relation_name(this) %}
    {% set kind = existing_kinds(with_macros='macro' in store).get(name) %}

    {% do require_current_parents(model, stored, keys) %}
    {% if kind and name not in stored %}
        {{ exceptions.raise_compiler_error(
            'InputError: The warehouse has a ' ~ kind ~ ' of yours named ' ~ name ~ ', a name that agelens needs. Rename it.'
        ) }}
    {% endif %}

    {% if kind and stored[name] == [key, definition] and model.name != 'load_study' and not flags.FULL_REFRESH %}
        {% do store_raw_result('main', message='UNCHANGED', code='UNCHANGED', rows_affected=0) %}
    {% else %}
        {% set stays = store == 'resumed' and kind and stored[name][1] == definition and not flags.FULL_REFRESH %}
        {% call statement('prepare', auto_begin=false) %}
            create schema if not exists {{ this.schema }};
            {{ record_key(this, '') }};
            {% if kind and not stays %}drop {{ kind }} {{ name }};{% endif %}
        {% endcall %}

        {% if model.language == 'python' %}
            {% call statement('main', language='python', auto_begin=false) -%}
{{ code }}

def materialize(result, connection):
    from agelens.build.store import store
    store(connection, {{ tojson(name) }}, result)
            {%- endcall %}
        {% elif store == 'shards' %}
            {% set job = shard_job(name, code, definition) %}
            {% call statement('main', language='python', auto_begin=false) %}{{ job }}{% endcall %}
        {% else %}
            {% call statement('main', auto_begin=false) %}
                {% if 'macro' in store %}
                    create macro {{ name }}({{ config.meta_get('parameters') }}) as {{ 'table' if store == 'table_macro' }} (
                {% else %}
                    create {{ store }} {{ name }} as (
                {% endif %}
                    {{ code }}
                )
            {% endcall %}
        {% endif %}

        {% call statement('record', auto_begin=false) %}
            {% if config.persist_relation_docs() and 'macro' not in store %}{{ comments(name, store) }}{% endif %}
            {{ record_key(this, key, definition) }}
        {% endcall %}
    {% endif %}

    {{ return({'relations': []}) }}
{% endmaterialization %}


{# The descriptions go into the warehouse, where duckdb_columns() and SQL clients show them. #}
{% macro comments(name, store) %}
    comment on {{ 'view' if store == 'view' else 'table' }} {{ name }} is {{ literal(model.description) }};
    {% for column in model.columns.values() %}
        comment on column {{ name }}.{{ identifier(column.name) }} is {{ literal(column.description) }};
    {% endfor %}
{% endmacro %}


{# The Python job that runs a per-text model. Its cache key leaves the ads out. #}
{% macro shard_job(name, code, key) -%}
    {%- set parents = [] -%}
    {%- for parent in model.depends_on.nodes -%}
        {%- do parents.append(relation_name(graph.nodes[parent])) -%}
    {%- endfor -%}
    {%- set shape = scoring_shape() if config.meta_get('holds_cosines') else none -%}
from pathlib import Path

from agelens.build.shards import build_in_shards

dbtObj = lambda load: None
materialize = lambda result, connection: None

def model(dbt, session):
    folder = Path({{ tojson(env_var('AGELENS_SHARDS', 'warehouse/shards')) }}, "{{ model.name }}", "{{ key }}")
    cosines = {{ (shape.sizes | length) * (shape.stereotypes | length) * (shape.embeddings | length) if shape else 1 }}
    build_in_shards(session, {{ tojson(name) }}, {{ tojson(code) }}, {{ tojson(parents) }}, folder, cosines)
{%- endmacro %}
