-- One row per application, with the reason it cannot be paired, if any.
with checked as (
    select
        application_id,
        ad_id,
        callback,
        age,
        applicant_group,
        is_reference,
        cell,
        pooled_cell,
        controls,
        case
            when ad_id is null then 'no_ad_id'
            when not has_ad then 'no_matching_ad'
            when callback is null then 'no_outcome'
            when applicant_group is null then 'no_group'
            when cell is null then 'no_cell_value'
        end as own_reason
    from {{ ref('stg_applications') }}
)

select
    * exclude (own_reason),
    case
        when own_reason is not null then own_reason
        when not bool_or(is_reference and own_reason is null) over compared then 'no_reference_applicant'
        when not bool_or(not is_reference and own_reason is null) over compared then 'no_other_applicant'
    end as exclusion_reason
from checked
window compared as (partition by ad_id, pooled_cell)
