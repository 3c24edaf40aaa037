-- One row per text and stereotype whose phrase it holds word for word. Stop words count; numbers do not.
{{ config(meta={'store': 'shards'}) }}

with phrase_words as (
    select
        stereotype_id,
        unnest(all_words) as token,
        generate_subscripts(all_words, 1) as place
    from {{ ref('load_stereotypes') }}
),

phrases as (
    select
        phrase_words.stereotype_id,
        list(coalesce(vocabulary.token_id, -1) order by phrase_words.place) as phrase_ids
    from phrase_words
    left join {{ ref('stg_vocabulary') }} as vocabulary using (token)
    group by phrase_words.stereotype_id
),

texts as (
    select
        text_key,
        {{ of_words('token_ids', with_stop_words=true) }} as ids
    from {{ ref('stg_texts') }}
),

tokens as (
    select
        text_key,
        ids,
        unnest(ids) as token_id,
        generate_subscripts(ids, 1) as place
    from texts
)

select distinct
    tokens.text_key,
    phrases.stereotype_id
from tokens
inner join phrases on tokens.token_id = phrases.phrase_ids[1]
where list_slice(tokens.ids, tokens.place, tokens.place + len(phrases.phrase_ids) - 1) = phrases.phrase_ids
