-- One row per input of the study, with its settings.
{{ config(materialized='view') }}

select input, settings::json as settings from {{ ref('load_study') }}
