-- The baseline's rows of int_text_statistics.
{{ config(materialized='view') }}

select statistics.*
from {{ ref('int_text_statistics') }} as statistics
inner join {{ ref('int_scorings') }} as scorings using (embedding_id, ngram_size)
where scorings.is_baseline
