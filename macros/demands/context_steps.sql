{# How far from its cue a word can count, in tokens. #}
{% macro context_steps() %}
    {{ return(range(-10, 7) | reject('equalto', 0) | list) }}
{% endmacro %}
