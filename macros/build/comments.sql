{# What dbt's own persist_docs does, in two queries. It would ask for a relation's columns twice. #}
{% macro duckdb__persist_docs(relation, model, for_relation, for_columns) %}
    {% set has_relation = for_relation and config.persist_relation_docs() and model.description %}
    {% set has_columns = for_columns and config.persist_column_docs() and model.columns %}
    {% set comments %}
        {% if has_relation %}comment on {{ relation.type }} {{ relation }} is {{ literal(model.description) }};{% endif %}
        {% if has_columns %}
            {% set present = run_query('select column_name from (describe ' ~ relation.render() ~ ')').rows %}
            {% for name, column in validate_doc_columns(relation, model.columns, present | map('first') | list).items() %}
                comment on column {{ relation }}.{{ identifier(name) }} is {{ literal(column.description) }};
            {% endfor %}
        {% endif %}
    {% endset %}
    {% if comments | trim %}
        {% call statement('persist_docs', auto_begin=false) %}{{ comments }}{% endcall %}
    {% endif %}
{% endmacro %}
