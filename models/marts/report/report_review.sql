-- One row per flag_id of the review file, whether or not this run has the flag. The page saves them all again.
{{ config(materialized='view') }}

select flag_id, decision, note from {{ ref('stg_review') }}
