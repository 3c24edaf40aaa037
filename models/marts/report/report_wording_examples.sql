-- One row per stereotype and example ad, with the places of its closest phrases.
{{ config(materialized='view') }}

select
    stereotypes.stereotype_id,
    stereotypes.phrase,
    examples.ad_id,
    examples.ad_rank,
    examples.p95_z,
    list([examples.start_offset, examples.end_offset] order by examples.start_offset) as spans
from {{ ref('wording_examples') }} as examples
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
group by stereotypes.stereotype_id, stereotypes.phrase, examples.ad_id, examples.ad_rank, examples.p95_z
