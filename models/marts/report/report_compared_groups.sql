-- One row per group of applicants that is compared with the reference group.
{{ config(materialized='view') }}

select distinct applicant_group
from {{ ref('applications') }}
where not is_reference
