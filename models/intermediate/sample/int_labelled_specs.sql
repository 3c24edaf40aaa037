-- One row per specification, with the labels that each of its results carries.
{{ config(materialized='view') }}

select
    specs.spec,
    specs.spec_order,
    specs.embedding,
    study.is_simulated,
    {{ registration("specs.spec, split_part(specs.spec, ':', 1)") }} as registration
from {{ ref('int_specifications') }} as specs
cross join {{ ref('study') }} as study
