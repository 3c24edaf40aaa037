-- One row per ad: the rows read, less those that repeat an earlier one.
{{ config(materialized='view') }}

select
    * exclude (is_repeat, new_tokens, file_columns),
    list_filter(token_ids, {{ is_word() }}) as word_ids,
    case when not is_english then 'not_english' when n_words = 0 then 'no_words' end as unread_because
from {{ ref('load_ads') }}
where not is_repeat
