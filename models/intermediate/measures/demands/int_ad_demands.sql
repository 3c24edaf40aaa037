-- One row per English ad and quality, without the quote. An ad with no words has no probability.
{{ config(materialized='view') }}

select
    ads.ad_id,
    qualities.stereotype,
    case
        when ads.n_words > 0 then round(1 / (1 + exp(-greatest(demands.log_odds, qualities.no_cue_log_odds))), 4)
    end as probability,
    probability >= {{ var('demand_threshold') }} as is_asked,
    demands.cue_offset,
    demands.from_offset,
    demands.to_offset
from {{ ref('stg_ads') }} as ads
cross join {{ ref('int_qualities') }} as qualities
left join {{ ref('int_text_demands') }} as demands
    on
        ads.text_key = demands.text_key
        and qualities.stereotype = demands.stereotype
        and qualities.no_cue_log_odds < demands.log_odds
where ads.is_english
