-- One row per stereotype, with its phrase cut into words.
{{ config(materialized='view') }}

select * from {{ ref('load_stereotypes') }}
