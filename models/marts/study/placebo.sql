-- One row per test and stereotype: its false rejections once the groups are shuffled within ads.
select
    placebo.*,
    placebo.n_rejections / placebo.n_tests as rejection_rate,
    study.is_simulated
from {{ ref('int_placebo') }} as placebo
cross join {{ ref('study') }} as study
