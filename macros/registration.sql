{# Whether results that `names` stand for follow the plan. Null without a plan. The query must join `study`. #}
{% macro registration(names) -%}
    case
        when study.registered_at is null then null
        when exists (
            select 1 from {{ ref('deviations') }} as deviations
            where deviations.spec is null or deviations.spec in ({{ names }})
        ) then 'exploratory'
        else 'registered'
    end
{%- endmacro %}
