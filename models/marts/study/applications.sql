-- One row per application read.
{{ config(materialized='view') }}

select * from {{ ref('int_applications') }}
