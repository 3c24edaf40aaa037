-- One row per ad and stereotype.
{{ config(materialized='view') }}

select
    ads.ad_id,
    stereotypes.stereotype,
    matches.text_key is not null as is_match
from {{ ref('stg_ads') }} as ads
cross join {{ ref('stg_stereotypes') }} as stereotypes
left join {{ ref('int_text_string_matches') }} as matches
    on ads.text_key = matches.text_key and stereotypes.stereotype_id = matches.stereotype_id
