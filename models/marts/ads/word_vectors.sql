-- One row per embedding and word of its lower-cased vocabulary.
{{ config(materialized='view') }}

select
    embedding,
    word,
    vector
from {{ ref('stg_vector_entries') }}
where exclusion_reason is null
