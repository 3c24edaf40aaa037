-- One row per kind of thing left out, with its reason and count. Spec, outcome and cell are null before the fits.
with before_the_fits as (
    select 'ad_row' as unit, null as term, 'repeats_an_earlier_row' as reason, count(*) as n
    from {{ ref('stg_ad_rows') }}
    where is_repeat
    union all
    select 'ad' as unit, null as term, exclusion_reason as reason, count(*) as n
    from {{ ref('ad_coverage') }}
    group by exclusion_reason
    union all
    select 'vector' as unit, embedding as term, exclusion_reason as reason, count(*) as n
    from {{ ref('stg_vector_entries') }}
    group by embedding, exclusion_reason
    union all
    select 'application' as unit, null as term, exclusion_reason as reason, count(*) as n
    from {{ ref('int_applications') }}
    group by exclusion_reason
    union all
    select 'value' as unit, term, 'varies_within_the_ad' as reason, count(*) as n
    from {{ ref('int_ad_wording') }}
    where varies
    group by term
),

unmeasured as (
    select
        'verdict' as spec,
        'verdict' as outcome,
        'all' as cell,
        'term' as unit,
        stereotypes.stereotype as term,
        'no_demand_model' as reason,
        1 as n
    from {{ ref('stg_stereotypes') }} as stereotypes
    anti join {{ ref('int_qualities') }} using (stereotype)
    where exists (select 1 from {{ ref('stg_verdict_options') }} as settings where settings.measure = 'demands')
),

everything as (
    select spec, outcome, cell, unnest(dropped, recursive := true) from {{ ref('int_fits') }}
    union all by name
    select 'verdict' as spec, 'verdict' as outcome, cell, unnest(dropped, recursive := true)
    from {{ ref('int_verdict_fits') }}
    union all by name
    select * from unmeasured
    union all by name
    select 'gaps:' || model as spec, outcome, 'all' as cell, unnest(dropped, recursive := true)
    from {{ ref('int_gaps') }}
    union all by name
    select * from before_the_fits
)

select spec, outcome, cell, reason, n, unit, term
from everything
where reason is not null and n > 0
order by spec nulls first, outcome, cell, unit, reason, term
