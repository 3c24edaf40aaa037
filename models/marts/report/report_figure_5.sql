-- One row per stereotype, occupation and bin of Figure 5, with the occupations ranked by size.
{{ config(materialized='view') }}

with sized as (
    select
        *,
        sum(n) over (partition by occupation) as n_scores
    from {{ ref('figure_5') }}
)

select
    stereotypes.stereotype_id,
    stereotypes.phrase,
    stereotypes.domain,
    sized.occupation,
    dense_rank() over (order by sized.n_scores desc, sized.occupation asc nulls first) as occupation_rank,
    sized.bin,
    sized.n
from sized
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
