-- One row per flagged passage of the run that this one is compared with.
{{ config(materialized='view') }}

select * from {{ ref('load_earlier_flags') }}
