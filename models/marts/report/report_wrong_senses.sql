-- One row per embedding in which any stereotype has another sense than the one meant.
{{ config(materialized='view') }}

select
    embedding,
    string_agg(stereotype, ', ' order by stereotype) as stereotypes
from {{ ref('stereotype_senses') }}
where sense_status = 'wrong_sense'
group by embedding
