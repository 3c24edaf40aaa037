-- One row per experience requirement that any ad has. Silence means nothing in an ad that could not be read.
{{ config(materialized='view') }}

select
    case
        when experience.requirement = 'not_mentioned' and ads.unread_because is not null then 'unread'
        else experience.requirement
    end as requirement,
    count(*) as n_ads
from {{ ref('ad_experience') }} as experience
inner join {{ ref('stg_ads') }} as ads using (ad_id)
group by all
