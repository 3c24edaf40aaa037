-- One row per ad: how many of its trigrams the baseline embedding scored, and why it has no score, if it has none.
{{ config(materialized='view') }}

with scored as (
    select * from {{ ref('int_baseline_statistics') }}
    where stereotype_id = 1
)

select
    ads.ad_id,
    greatest(ads.n_words - 2, 0) as n_trigrams,
    coalesce(scored.n_ngrams, 0) as n_scored_trigrams,
    case
        when scored.p95 is not null then null
        when ads.unread_because is not null then ads.unread_because
        when n_trigrams < {{ min_ngrams() }} then 'too_short'
        else 'too_few_known_words'
    end as exclusion_reason
from {{ ref('stg_ads') }} as ads
left join scored using (text_key)
