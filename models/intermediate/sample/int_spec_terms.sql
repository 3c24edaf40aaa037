-- One row per specification and regressor, controls aside.
with specs as (select * from {{ ref('int_specifications') }}),

experience as (
    select
        spec,
        unnest(experience_terms) as dummy,
        1000 + 2 * generate_subscripts(experience_terms, 1) as term_order
    from specs
)

select
    specs.spec,
    stereotypes.stereotype as term,
    stereotypes.stereotype_id::integer as term_order,
    true as is_stereotype,
    specs.is_dummy
from specs
cross join {{ ref('stg_stereotypes') }} as stereotypes
where specs.measure != 'demands'
union all
select
    specs.spec,
    qualities.stereotype as term,
    qualities.quality_order as term_order,
    true as is_stereotype,
    specs.is_dummy
from specs
cross join {{ ref('int_qualities') }} as qualities
where specs.measure = 'demands'
union all
select
    spec,
    dummy as term,
    term_order,
    false as is_stereotype,
    true as is_dummy
from experience
union all
select
    spec,
    'experienced:' || dummy as term,
    term_order + 1 as term_order,
    false as is_stereotype,
    false as is_dummy
from experience
