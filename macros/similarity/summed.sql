{# The plain sum of a list of vectors. #}
{% macro summed(vectors) -%}
    list_reduce(
        {{ vectors }},
        lambda total, addend: list_transform(list_zip(total, addend), lambda parts: parts[1] + parts[2])
    )
{%- endmacro %}
