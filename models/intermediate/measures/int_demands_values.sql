-- One row per ad and quality that is known to be asked for, or not.
{{ config(materialized='view') }}

select ad_id, 'demands' as measure, stereotype as term, is_asked::double as value
from {{ ref('int_ad_demands') }}
where is_asked is not null
