-- One row per ad and passage of age wording, with what the page says about its flag.
{{ config(materialized='view') }}

select
    flags.ad_id,
    flags.field,
    flags.start_offset,
    flags.end_offset,
    flag_id,
    flags.rule,
    flags.severity,
    flags.counts_against,
    flags.reason,
    flags.rewording,
    flags.source,
    flags.decision,
    changes.change,
    count(distinct flags.ad_id) over (partition by flag_id) as n_ads
from {{ ref('ad_flags') }} as flags
left join {{ ref('flag_changes') }} as changes using (flag_id)
