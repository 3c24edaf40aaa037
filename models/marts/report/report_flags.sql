-- One row per kind of flag that any ad has.
{{ config(materialized='view') }}

select
    kind,
    count(distinct ad_id) as n_ads
from {{ ref('ad_flags') }}
where decision is distinct from 'dismissed'
group by kind
