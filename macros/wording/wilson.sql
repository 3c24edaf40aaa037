{# One end of the 95% Wilson interval for k of n. `side` is + or -. #}
{% macro wilson(k, n, side) -%}
    abs(round(({{ k }} + 1.9208 {{ side }} 1.96 * sqrt({{ k }} * (1 - {{ k }} / {{ n }}) + 0.9604)) / ({{ n }} + 3.8416), 4))
{%- endmacro %}
