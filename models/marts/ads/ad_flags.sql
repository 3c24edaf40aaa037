-- One row per ad and passage of age wording.
{{ config(materialized='view') }}

select
    ads.ad_id,
    rules.kind,
    flags.rule,
    flags.quote,
    flags.start_offset,
    flags.end_offset,
    rules.reason,
    rules.source,
    rules.rewording,
    rules.kind in ('explicit', 'coded') as counts_against
from {{ ref('stg_ads') }} as ads
inner join {{ ref('int_text_flags') }} as flags using (text_key)
inner join {{ ref('wording_rules') }} as rules on flags.rule = rules.rule
