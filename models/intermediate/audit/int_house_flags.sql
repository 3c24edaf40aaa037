-- One row per ad and passage that a house rule lists, in its title or its text.
-- Words are compared as tokens, without case, accents or punctuation. Signs, as in "C++" or "50+", must be there.
{% set sign = '[\\pS#%&*@]' %}
{% set reach = 40 %}  {# tokens of a long sentence that are kept on either side #}

with phrases as (
    select
        *,
        len(tokens) as n_tokens,
        length(regexp_extract(phrase, '^{{ sign }}*')) as n_signs_before,
        length(regexp_extract(phrase, '{{ sign }}*$')) as n_signs_after
    from {{ ref('stg_rules') }}
    where not is_off
),

phrase_tokens as (
    select row_number, n_tokens, place, token_id
    from (select row_number, n_tokens, unnest(tokens) as token, generate_subscripts(tokens, 1) as place from phrases)
    inner join {{ ref('stg_vocabulary') }} using (token)
),

tokens as (
    select text_key, unnest(token_ids) as token_id, generate_subscripts(token_ids, 1) as place
    from {{ ref('stg_texts_and_titles') }}
    where exists (select 1 from phrases)
),

-- Each token of a match points back to the same first place.
matches as (
    select tokens.text_key, phrase_tokens.row_number, tokens.place - phrase_tokens.place + 1 as first_place
    from tokens
    inner join phrase_tokens using (token_id)
    group by tokens.text_key, phrase_tokens.row_number, phrase_tokens.n_tokens, first_place
    having count(*) = phrase_tokens.n_tokens
),

located as (
    select
        text_key,
        phrases.*,
        first_place + n_tokens - 1 as last_place,
        greatest(start_offsets[first_place] - n_signs_before, 0) as start_offset,
        start_offsets[last_place] + length(phrases.tokens[-1]) + n_signs_after as end_offset,
        substring(text, start_offset + 1, end_offset - start_offset) as quote,
        greatest(list_position(sentences, sentences[first_place]), first_place - {{ reach }}) as opening_place,
        least(list_position(sentences, sentences[last_place] + 1), last_place + {{ reach }}) as next_place,
        least(start_offsets[opening_place], start_offset) as from_offset,
        coalesce(start_offsets[next_place], length(text)) as to_offset,
        substring(text, from_offset + 1, end_offset - from_offset) || regexp_replace(
            substring(text, end_offset + 1, greatest(to_offset - end_offset, 0)), '\s[^\pL\pN]*$', ''
        ) as sentence,
        sentences[first_place] = sentences[last_place] or regexp_matches(phrase, '[.!?*]') as is_unbroken
    from {{ ref('stg_texts_and_titles') }}
    inner join matches using (text_key)
    inner join phrases using (row_number)
),

passages as (
    select * from located
    where is_unbroken and regexp_extract_all(quote, '{{ sign }}') = regexp_extract_all(phrase, '{{ sign }}')
    qualify row_number() over (partition by text_key, rule, start_offset order by severity, -end_offset, row_number) = 1
),

fields as (
    select ad_id, unnest(['title', 'text']) as field, unnest([title_key, text_key]) as text_key
    from {{ ref('stg_ads') }}
)

select
    ad_id,
    field,
    case when severity <= 2 then 'explicit' else 'coded' end as kind,
    rule,
    severity,
    quote,
    start_offset::integer as start_offset,
    end_offset::integer as end_offset,
    sentence,
    reason,
    source,
    rewording
from fields
inner join passages using (text_key)
