-- One row per embedding: its size, and which of the stereotypes' words it knows.
{{ config(materialized='view') }}

with entries as not materialized (
    select * from {{ ref('stg_vector_entries') }}
    where exclusion_reason is null
),

sizes as (
    select
        embedding,
        count(*) as n_words
    from entries
    group by embedding
),

stereotype_words as (
    select
        embedding,
        any_value(len(vector)) as dimension,
        list(word) as known
    from entries
    where word in (select unnest(stereotypes.words) from {{ ref('load_stereotypes') }} as stereotypes)
    group by embedding
)

select *
from sizes
left join stereotype_words using (embedding)
