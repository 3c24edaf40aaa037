{% macro format_version() %}
    {{ return(2) }}
{% endmacro %}


{# None for a file that agelens has never built in. #}
{% macro stored_format() %}
    {% set tables = run_query(
        "select table_schema || '.' || table_name from information_schema.tables where table_catalog = current_database()"
    ).rows | map('first') | list %}
    {% if 'main.build_status' not in tables %}
        {{ return(none) }}
    {% elif 'internal.build_keys' not in tables %}
        {% do refuse_name('main.build_status', 'table') %}
    {% endif %}
    {% set version = run_query('select format_version from main.build_status').rows[0][0] %}
    {% if version > format_version() %}
        {{ exceptions.raise_compiler_error('InputError: A later agelens wrote this warehouse. Upgrade to build in it.') }}
    {% endif %}
    {{ return(version) }}
{% endmacro %}


{# Makes the tables that record builds, or brings those of an earlier format up to date. #}
{% macro bookkeeping(version) %}
    begin;
    create schema if not exists internal;
    create table if not exists internal.build_project (digest varchar);
    create table if not exists internal.build_owned (relation varchar, is_macro boolean, comment varchar);
    {% if version == 1 %}
        {# Format 1 listed names alone. Its public tables and views had comments, and it had these four macros. #}
        insert into internal.build_owned
        select relation, is_macro, comment
        from ({{ existing_relations() }})
        semi join internal.build_keys using (relation)
        where if(
            is_macro,
            relation in ('main.ad_phrases', 'main.closest_phrases', 'main.phrase_similarity', 'main.top_phrases'),
            comment != '' or not starts_with(relation, 'main.')
        );
        create or replace table internal.build_keys as
        select relation, 'format 1' as ancestor, '' as digest from internal.build_owned;
        update main.build_status set status = 'running', format_version = {{ format_version() }};
    {% endif %}
    create table if not exists internal.build_keys (relation varchar, ancestor varchar, digest varchar);
    commit;
{% endmacro %}
