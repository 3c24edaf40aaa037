-- One row per specification, with the labels that each of its results carries.
{{ config(materialized='view') }}

select
    specs.spec,
    specs.spec_order,
    specs.embedding,
    study.is_simulated,
    case
        when study.registered_at is null then null
        when exists (
            select 1 from {{ ref('deviations') }} as deviations
            where deviations.spec is null or deviations.spec in (specs.spec, split_part(specs.spec, ':', 1))
        ) then 'exploratory'
        else 'registered'
    end as registration
from {{ ref('int_specifications') }} as specs
cross join {{ ref('study') }} as study
