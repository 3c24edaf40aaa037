-- One row per distinct token of the ads: words, stop words and numbers.
select unnest(new_tokens, recursive := true)
from {{ ref('load_ads') }}
