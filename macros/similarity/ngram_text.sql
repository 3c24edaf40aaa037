{# The words of a window as text, and the joins that fetch them. #}
{% macro ngram_text(size) -%}
    concat_ws(' '{% for place in range(1, size + 1) %}, token_{{ place }}.token{% endfor %})
{%- endmacro %}

{% macro join_tokens(size) -%}
    {% for place in range(1, size + 1) %}
        inner join {{ ref('stg_vocabulary') }} as token_{{ place }} on word_{{ place }} = token_{{ place }}.token_id
    {% endfor %}
{%- endmacro %}


{# A lambda that picks the words out of token ids, whose last two bits are 0 for a word, 1 a stop word, 2 a number. #}
{% macro is_word(with_stop_words=false) -%}
    lambda id: id & 3 <= {{ 1 if with_stop_words else 0 }}
{%- endmacro %}
