-- The three stereotypes that the paper's descriptive figures show. A study without them shows its first ones.
{{ config(materialized='view') }}

select
    stereotype,
    stereotype_id,
    row_number() over (
        order by list_position(['communication_skills', 'physically_able', 'technology'], stereotype), stereotype_id
    ) as featured_order
from {{ ref('stg_stereotypes') }}
qualify featured_order <= 3
