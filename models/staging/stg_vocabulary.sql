-- One row per distinct token of the ads and their titles: words, stop words and numbers.
select unnest(new_tokens || title_tokens.new_tokens, recursive := true)
from {{ ref('load_ads') }}
