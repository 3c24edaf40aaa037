-- One row per entry of an embedding, used or not.
{{ config(materialized='view') }}

select * from {{ ref('load_file_vectors') }}
union all
select * from {{ ref('load_default_vectors') }}
