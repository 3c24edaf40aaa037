-- One row per embedding.
{{ config(materialized='view') }}

select * from {{ ref('load_embeddings') }}
