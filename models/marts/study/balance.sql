-- One row per arm and control, or level of a category: its mean beside the reference group's.
select
    -- A control that shares its name with a stereotype has a prefix in the sample.
    case
        when list_contains(study.controls, balance.control) then balance.control
        else regexp_replace(balance.control, '^control_', '')
    end as control,
    balance.level,
    balance.arm,
    balance.mean,
    balance.reference_mean,
    balance.std_error,
    balance.p_value,
    balance.n_arm,
    balance.n_reference,
    study.is_simulated
from {{ ref('int_balance') }} as balance
cross join {{ ref('study') }} as study
order by all
