-- One row per ad and passage of age wording.
{{ config(materialized='view') }}

select *, kind in ('explicit', 'coded') as counts_against
from {{ ref('int_ad_flags') }}
