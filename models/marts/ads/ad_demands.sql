-- One row per English ad and quality: whether the ad asks for it, and its likeliest sentence.
{{ config(materialized='view') }}

{% set most_characters = 400 %}

with stretches as (
    select
        demands.*,
        coalesce(demands.to_offset, length(ads.text)) as last_offset,
        case
            when last_offset - demands.from_offset <= {{ most_characters }} then demands.from_offset
            else greatest(demands.from_offset, demands.cue_offset - {{ most_characters // 2 }})
        end as start_offset,
        substring(ads.text, start_offset + 1, least(last_offset - start_offset, {{ most_characters }})) as stretch
    from {{ ref('int_ad_demands') }} as demands
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
)

-- A stretch runs up to the next sentence's first word, so it may end in that sentence's bullet.
select
    ad_id,
    stereotype,
    probability,
    is_asked,
    regexp_replace(stretch, '[\s·•*][^\pL\pN]*$', '') as quote,
    start_offset,
    start_offset + length(quote)::integer as end_offset
from stretches
