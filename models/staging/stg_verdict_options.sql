-- One row, with the verdict's measure and whether it controls for an ad's length.
{{ config(materialized='view') }}

select * from {{ ref('load_verdict_options') }}
