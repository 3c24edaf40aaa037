-- One row per applicant and reference applicant of the same ad who shares the other cell columns.
with applications as (
    select * from {{ ref('int_applications') }}
    where exclusion_reason is null
)

select
    other.ad_id,
    other.cell,
    other.callback,
    reference.callback as reference_callback,
    other.pooled_cell,
    other.applicant_group,
    other.application_id,
    reference.application_id as reference_application_id
from applications as other
inner join applications as reference using (ad_id, pooled_cell)
where reference.is_reference and not other.is_reference
order by other.application_id, reference.application_id
