-- One row per part of the results, unit and reason, for what the terminal and the report say was left out.
{{ config(materialized='view') }}

with placed as (
    select
        unit,
        reason,
        n,
        case
            when unit = 'ad_row' or reason in ('no_ad_id', 'no_matching_ad') then 'everything'
            when spec is null and unit = 'ad' then 'scores'
            when spec is null and unit = 'value' then 'wording'
            when spec = 'gaps:raw' and unit = 'application' then 'gaps'
            when spec = 'gaps:controls' and reason in ('missing_control', 'collinear') then 'controlled_gaps'
            when not exists (select 1 from {{ ref('fits') }}) then null
            when spec is null and unit = 'application' and reason not in ('no_outcome', 'no_group') then 'pairs'
            when spec = 'baseline' and outcome = 'against_older' and unit = 'pair' then 'table_4'
        end as part,
        case when starts_with(spec, 'gaps:') then outcome end as outcome,
        case when unit in ('value', 'control') then term end as term
    from {{ ref('exclusions') }}
)

select
    part,
    outcome,
    term,
    unit,
    reason,
    sum(n)::bigint as n
from placed
where part is not null
group by part, outcome, term, unit, reason
