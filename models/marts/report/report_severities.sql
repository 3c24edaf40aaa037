-- One row per finding that any ad has. Each ad counts once, under its gravest flag that stands.
{{ config(materialized='view') }}

select
    case
        when ranked.severity is not null then 'severity_' || ranked.severity
        when ad_id in (select ad_id from {{ ref('ad_flags') }} where severity is not null) then 'dismissed'
        else coalesce(ads.unread_because, 'no_flag')
    end as finding,
    ranked.severity,
    count(*) as n_ads
from {{ ref('ad_rankings') }} as ranked
inner join {{ ref('stg_ads') }} as ads using (ad_id)
group by finding, ranked.severity
