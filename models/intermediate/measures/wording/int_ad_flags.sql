-- One row per ad and passage of age wording, in its title or its text.
{{ config(materialized='view') }}

with fields as (
    select ad_id, unnest(['title', 'text']) as field, unnest([title_key, text_key]) as text_key
    from {{ ref('stg_ads') }}
)

select
    fields.ad_id,
    fields.field,
    rules.kind,
    flags.rule,
    rules.severity::integer as severity,
    flags.quote,
    flags.start_offset,
    flags.end_offset,
    flags.sentence,
    flags.min_age,
    flags.max_age,
    rules.reason,
    rules.source,
    rules.rewording
from fields
inner join {{ ref('int_text_flags') }} as flags using (text_key)
inner join {{ ref('wording_rules') }} as rules on flags.rule = rules.rule
