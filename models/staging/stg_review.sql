-- One row per flag_id with a decision or a note in the review file.
{{ config(materialized='view') }}

select * from {{ ref('load_review') }}
