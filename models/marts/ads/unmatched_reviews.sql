-- One row per flag_id of the review file that no flag of this run has.
{{ config(materialized='view') }}

select flag_id, review.decision, review.note
from {{ ref('stg_review') }} as review
anti join {{ ref('ad_flags') }} using (flag_id)
