-- One row per way in which a reliable starred result of Table 4 can stand to the sign that the literature predicts.
{{ config(materialized='view') }}

with starred as (
    select
        p_adjusted,
        case
            when predicted_sign = 'either' then 'no_prediction'
            when (predicted_sign = 'positive') = (estimate > 0) then 'agrees'
            else 'disagrees'
        end as agreement
    from {{ ref('table_4') }}
    where p_value < 0.05 and is_reliable
)

select
    kinds.agreement,
    count(starred.p_adjusted) as n_significant,
    count(*) filter (where starred.p_adjusted < 0.05) as n_significant_adjusted
from (values ('agrees'), ('disagrees'), ('no_prediction')) as kinds (agreement)
left join starred using (agreement)
group by kinds.agreement
order by kinds.agreement
