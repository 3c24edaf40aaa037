-- One row per house phrase, and per built-in rule that is switched off.
{{ config(materialized='view') }}

select *, phrase is null as is_off from {{ ref('load_rules') }}
