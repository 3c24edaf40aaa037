-- One row per ad read, scored or not.
{{ config(materialized='view') }}

select
    ad_id,
    title,
    employer,
    occupation,
    text,
    n_words,
    row_number,
    map_from_entries(
        list_filter(map_entries(other_columns), lambda entry: not starts_with(entry.key, '__'))
    ) as other_columns
from {{ ref('stg_ads') }}
