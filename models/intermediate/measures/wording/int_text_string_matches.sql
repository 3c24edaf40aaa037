-- One row per text and stereotype whose phrase it holds word for word. Stop words count; numbers do not.
{{ config(materialized='shards') }}

with phrase_words as (
    select
        phrases.stereotype_id,
        phrases.n_words,
        phrases.place,
        vocabulary.token_id
    from (
        select
            stereotype_id,
            len(all_words) as n_words,
            unnest(all_words) as token,
            generate_subscripts(all_words, 1) as place
        from {{ ref('stg_stereotypes') }}
    ) as phrases
    inner join {{ ref('stg_vocabulary') }} as vocabulary using (token)
),

tokens as (
    select
        text_key,
        unnest(ids) as token_id,
        generate_subscripts(ids, 1) as place
    from (
        select text_key, list_filter(token_ids, {{ is_word(with_stop_words=true) }}) as ids from {{ ref('stg_texts') }}
    )
)

-- Each word of a match points back to the same starting place.
select distinct -- noqa: AM01
    tokens.text_key,
    phrase_words.stereotype_id
from tokens
inner join phrase_words using (token_id)
group by tokens.text_key, phrase_words.stereotype_id, phrase_words.n_words, tokens.place - phrase_words.place
having count(*) = phrase_words.n_words
