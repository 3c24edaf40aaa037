-- One row per application, with its group and cell. Under 40 is young, the reference; 60 and over is old.
{{ config(materialized='view') }}

with grouped as (
    select
        *,
        case
            when age < 40 then 'young'
            when age < 60 then 'middle'
            when age >= 60 then 'old'
            else group_value
        end as applicant_group,
        coalesce(age < 40, is_reference_value) as is_reference
    from {{ ref('load_applications') }}
)

select
    application_id,
    ad_id,
    callback,
    age,
    applicant_group,
    is_reference,
    {{ cell_name('applicant_group') }} as cell,
    {{ cell_name("'all'") }} as pooled_cell,
    controls,
    cell_columns,
    cell_values,
    is_simulated
from grouped
