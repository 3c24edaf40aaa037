-- One row per distinct text and per distinct title, for a per-text model that reads both alike.
{{ config(materialized='view') }}

select text_key, text, n_words, token_ids, start_offsets, sentences
from {{ ref('stg_texts') }}

union all

select
    title_key as text_key,
    title as text,
    title_tokens.n_words,
    title_tokens.token_ids,
    title_tokens.start_offsets,
    title_tokens.sentences
from {{ ref('stg_ads') }}
where is_first_title and title is not null
