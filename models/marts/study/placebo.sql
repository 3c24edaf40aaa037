-- One row per test and stereotype: its false rejections once the groups are shuffled within ads.
with placebo as (
    select * from {{ ref('int_placebo') }}
    union all
    select * from {{ ref('int_verdict_placebo') }}
)

select
    placebo.*,
    placebo.n_rejections / placebo.n_tests as rejection_rate,
    study.is_simulated
from placebo
cross join {{ ref('study') }} as study
