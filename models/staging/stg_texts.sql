-- One row per distinct text. The per-text models read the ads through this relation, or stg_texts_and_titles.
{{ config(materialized='view') }}

select
    text_key,
    text,
    is_english,
    n_words,
    word_ids,
    token_ids,
    start_offsets,
    sentences
from {{ ref('stg_ads') }}
where is_first_text
