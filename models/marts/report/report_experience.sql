-- One row per experience requirement that any ad has.
{{ config(materialized='view') }}

select
    requirement,
    count(*) as n_ads
from {{ ref('ad_experience') }}
group by requirement
