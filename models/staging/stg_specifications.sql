-- One row per row of the specifications seed that this study can fit.
{{ config(materialized='view') }}

select * from {{ ref('load_specifications') }}
