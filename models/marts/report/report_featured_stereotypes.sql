-- One row per stereotype that the descriptive figures show.
{{ config(materialized='view') }}

select
    stereotypes.stereotype,
    stereotypes.phrase,
    featured.featured_order
from {{ ref('int_featured_stereotypes') }} as featured
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
