-- One row per part of the results and step: what it read, what it left out for each reason, and what it used.
with study as (select * from {{ ref('study') }}),

exclusions as (select * from {{ ref('exclusions') }}),

verdict as (select * from {{ ref('verdict_fits') }} where cell = 'all'),

probits as (select * from {{ ref('fits') }} where spec = 'baseline' and outcome = 'against_older'),

ads as (
    select
        greatest(study.n_ads, applied.n_ads) as n_read,
        applied.n_ads as n_applied_to
    from study
    cross join (select count(distinct ad_id) as n_ads from {{ ref('int_sample') }}) as applied
),

totals as (
    select
        1 as part_order, 'scores' as part, null as outcome, 'ad' as unit,
        (select count(*) from {{ ref('stg_ad_rows') }}) as n_read,
        n_ads_scored as n_used
    from {{ ref('embeddings') }}
    where is_baseline
    union all
    select distinct
        2 as part_order, case when gaps.model = 'raw' then 'gaps' else 'controlled_gaps' end as part,
        gaps.outcome, 'application' as unit, study.n_applications as n_read, gaps.n as n_used
    from {{ ref('gaps') }} as gaps
    cross join study
    where gaps.model = 'raw' or (gaps.model = 'controls' and len(study.controls) > 0)
    union all
    select
        3 as part_order, 'verdict' as part, null as outcome, 'application' as unit,
        study.n_applications as n_read, verdict.n_applications as n_used
    from verdict
    cross join study
    union all
    select 4 as part_order, 'informative_ads' as part, null as outcome, 'ad' as unit, ads.n_read, verdict.n as n_used
    from verdict
    cross join ads
    union all
    select
        5 as part_order, 'pairs' as part, null as outcome, 'application' as unit, n_applications as n_read,
        (
            select count(distinct paired.id)
            from (select unnest([application_id, reference_application_id]) as id from {{ ref('pairs') }}) as paired
        ) as n_used
    from study
    where study.n_ads > 0
    union all
    select
        6 as part_order, 'table_4' as part, null as outcome, 'pair' as unit,
        (select count(*) from {{ ref('pairs') }}) as n_read,
        coalesce(sum(n) filter (where status = 'ok'), 0) as n_used
    from probits
    having count(*) > 0
),

left_out as (
    select totals.part, totals.outcome, exclusions.reason, exclusions.n
    from totals
    inner join exclusions
        on case
            when totals.part = 'scores' then exclusions.spec is null and exclusions.unit in ('ad', 'ad_row')
            when totals.unit != exclusions.unit then false
            when exclusions.reason in ('no_ad_id', 'no_matching_ad') then true
            when totals.part = 'gaps' then exclusions.spec = 'gaps:raw' and totals.outcome = exclusions.outcome
            when totals.part = 'controlled_gaps'
                then exclusions.spec = 'gaps:controls' and totals.outcome = exclusions.outcome
            when totals.part = 'verdict' then exclusions.spec = 'verdict' and exclusions.cell = 'all'
            when totals.part = 'pairs' then exclusions.spec is null
            when totals.part = 'table_4' then exclusions.spec = 'baseline' and exclusions.outcome = 'against_older'
        end
    union all
    select 'table_4' as part, null as outcome, 'cell_not_fitted' as reason, n
    from probits
    where status != 'ok'
    union all
    select
        'informative_ads' as part,
        null as outcome,
        unnest([
            'no_application',
            'no_usable_application',
            case when verdict.has_ad_effects then 'called_all_or_none' else 'commoner_outcome' end
        ]) as reason,
        unnest([ads.n_read - ads.n_applied_to, ads.n_applied_to - verdict.n_ads, verdict.n_ads - verdict.n]) as n
    from verdict
    cross join ads
),

steps as (
    select part, outcome, 'read' as step, null as reason, n_read as n from totals
    union all
    select part, outcome, 'left_out' as step, reason, sum(n) as n from left_out
    group by part, outcome, reason
    having sum(left_out.n) != 0
    union all
    select part, outcome, 'used' as step, null as reason, n_used as n from totals
)

select
    row_number() over (
        order by
            totals.part_order asc, steps.outcome asc, steps.part desc,
            list_position(['read', 'left_out', 'used'], steps.step) asc, steps.n desc, steps.reason asc
    ) as line,
    steps.part,
    steps.outcome,
    totals.unit,
    steps.step,
    steps.reason,
    steps.n::bigint as n
from steps
inner join totals on steps.part = totals.part and steps.outcome is not distinct from totals.outcome
where totals.n_read > 0
order by line
