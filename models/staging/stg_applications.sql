-- One row per application, with its group and cell.
{{ config(materialized='view') }}

select * from {{ ref('load_applications') }}
