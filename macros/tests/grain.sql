{# Fails on each key that is incomplete, or that more than one row has. Hashes find the suspects in little memory. #}
{% test grain(model, columns, sampled_by=none) %}
    {% set key = columns | join(', ') %}
    with keyed as not materialized (select {{ key }}, hash({{ key }}) as hashed from {{ tested_rows(model, sampled_by) }}),

    suspects as (
        select hashed from keyed
        group by hashed
        having count(*) > 1 or bool_or({% for column in columns %}{{ column }} is null{{ ' or ' if not loop.last }}{% endfor %})
    )

    select {{ key }}, count(*) as n
    from keyed
    where hashed in (select hashed from suspects)
    group by {{ key }}
    having count(*) > 1 {% for column in columns %} or {{ column }} is null{% endfor %}
{% endtest %}
