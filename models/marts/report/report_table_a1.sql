-- One row per stereotype, with its trigrams as Table A1 prints them.
{{ config(materialized='view') }}

select
    stereotypes.stereotype_id,
    stereotypes.phrase,
    any_value(examples.ngram) filter (where examples.level = 'mean') as at_mean,
    string_agg(examples.ngram, '; ' order by examples.p95) filter (where examples.level != 'mean') as one_sd_above
from {{ ref('table_a1') }} as examples
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
group by stereotypes.stereotype_id, stereotypes.phrase
