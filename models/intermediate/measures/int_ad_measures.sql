-- One row per ad, measure and term that the ad has a value for. A new measure is one more branch.
{{ config(materialized='view') }}

with string_matches as (
    select ad_id, 'string_match' as measure, stereotype as term, is_match::double as value
    from {{ ref('ad_string_matches') }}
    where ad_id in (select ads.ad_id from {{ ref('stg_ads') }} as ads where ads.unread_because is null)
),

experience as (
    select
        ad_id,
        'experience' as measure,
        unnest(['no_experience', 'low_experience', 'no_requirement', 'low_requirement']) as term,
        unnest([paper_no_experience, paper_low_experience, requirement = 'none', requirement = 'low'])::double as value
    from {{ ref('ad_experience') }}
)

select * from {{ ref('int_similarity_values') }}
union all
select * from string_matches
union all
select * from {{ ref('int_demands_values') }}
union all
select * from experience
union all
select ad_id, 'wording' as measure, term, value from {{ ref('int_ad_wording') }}
