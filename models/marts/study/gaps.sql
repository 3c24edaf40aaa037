-- One row per outcome, model and arm: the reference group's lead, as a share.
with arms as (
    select
        * exclude (arms, dropped),
        unnest(arms, recursive := true)
    from {{ ref('int_gaps') }}
)

select
    arms.outcome,
    arms.model,
    arms.arm,
    arms.estimate,
    arms.std_error,
    arms.ci_low,
    arms.ci_high,
    arms.p_value,
    arms.n,
    arms.n_clusters,
    arms.mean as rate,
    arms.reference_mean as reference_rate,
    arms.n_arm,
    arms.n_reference,
    arms.status,
    arms.outcome_order,
    study.is_simulated,
    {{ registration("'gaps'") }} as registration
from arms
cross join {{ ref('study') }} as study
order by arms.outcome_order, arms.model != 'raw', arms.model, arms.arm
