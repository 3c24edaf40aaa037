{# The fewest scored n-grams that give an ad a variance and percentiles. #}
{% macro min_ngrams() -%}
    20
{%- endmacro %}
