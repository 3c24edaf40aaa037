{# Fails on each row for which a condition is false. A condition on an unknown value does not apply. #}
{% test holds(model, conditions, sampled_by=none) %}
    select *
    from (
        select
            case {% for condition in conditions %} when not ({{ condition }}) then {{ literal(condition) }}{% endfor %} end as broken
        from {{ tested_rows(model, sampled_by) }}
    )
    where broken is not null
{% endtest %}
