-- One row per term of the measure that the verdict rests on.
with terms as (
    select * from {{ ref('int_measure_terms') }}
    union all
    select distinct
        'wording' as measure,
        term,
        term_order,
        term as label,
        'either' as predicted_sign
    from {{ ref('int_ad_wording') }}
)

select terms.*
from terms
inner join {{ ref('stg_verdict_options') }} using (measure)
-- Without text there is nothing to measure, unless the study brings its own wording.
where terms.measure = 'wording' or exists (select 1 from {{ ref('stg_ads') }})
