{# The words of a window as text, and the joins that fetch them. #}
{% macro ngram_text(size) -%}
    concat_ws(' '{% for place in range(1, size + 1) %}, token_{{ place }}.token{% endfor %})
{%- endmacro %}

{% macro join_tokens(size) -%}
    {% for place in range(1, size + 1) %}
        inner join {{ ref('stg_vocabulary') }} as token_{{ place }} on word_{{ place }} = token_{{ place }}.token_id
    {% endfor %}
{%- endmacro %}
