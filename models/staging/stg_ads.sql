-- One row per ad: the rows read, less those that repeat an earlier one.
{{ config(materialized='view') }}

select
    * exclude (is_repeat, new_tokens, file_columns),
    list_filter(token_ids, {{ is_word() }}) as word_ids
from {{ ref('load_ads') }}
where not is_repeat
