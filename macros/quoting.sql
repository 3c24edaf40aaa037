{# Users' text reaches SQL only through these two. #}
{% macro literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro identifier(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}
