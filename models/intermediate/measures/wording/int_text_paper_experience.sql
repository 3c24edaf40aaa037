-- One row per text that holds "experience", coded by the paper's rule within its sentence and 10 words either way.
{{ config(materialized='shards') }}

with vocabulary as (
    select
        vocabulary.token_id,
        vocabulary.token,
        coalesce(try_cast(replace(vocabulary.token, ',', '') as double), number_words.number) as number
    from {{ ref('stg_vocabulary') }} as vocabulary
    left join {{ ref('number_words') }} as number_words on vocabulary.token = number_words.word
),

tokens as (
    select
        text_key,
        token_ids,
        sentences,
        unnest(token_ids) as token_id,
        generate_subscripts(token_ids, 1) as place
    from {{ ref('stg_texts') }}
),

places as (
    select
        text_key,
        token_ids,
        sentences,
        place as mention,
        unnest(range(greatest(1 - place, -10), 11)) as distance
    from tokens
    where token_id = (select vocabulary.token_id from vocabulary where vocabulary.token = 'experience')
),

around as (
    select
        text_key,
        mention,
        distance,
        token_ids[mention + distance] as token_id
    from places
    where sentences[mention + distance] = sentences[mention]
),

mentions as (
    select
        around.text_key,
        bool_or(
            vocabulary.token in ('commensurate', 'depending')
            or (vocabulary.token in ('customer', 'shopping') and around.distance = -1)
            or (vocabulary.token in ('no', 'not') and abs(around.distance) = 1)
        ) as is_no_experience,
        -- One bit for each place around the mention: "year(s)" must stand one place after a 1 or a 2.
        bit_or(if(vocabulary.number in (1, 2), 1 << (around.distance + 11), 0))
        & bit_or(if(vocabulary.token in ('year', 'years'), 1 << (around.distance + 10), 0)) > 0
        and max(vocabulary.number) <= 2 as is_low_experience
    from around
    inner join vocabulary using (token_id)
    group by around.text_key, around.mention
)

select
    text_key,
    bool_or(is_no_experience) as paper_no_experience,
    bool_or(is_low_experience) as paper_low_experience
from mentions
group by text_key
