-- One row per row of the ads file.
{{ config(materialized='view') }}

select row_number, ad_id, is_repeat, file_columns from {{ ref('load_ads') }}
