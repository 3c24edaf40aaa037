-- For a list of ads: each one's closest phrases to each stereotype, as they stand in its text.
-- A trigram gives way to a closer one that overlaps it, and a repeated trigram is quoted once.
{{ config(materialized='table_function', parameters='ad_ids, how_many := 3') }}

with peaks as (
    select * from {{ ref('ad_phrases').render() }}(ad_ids)
    -- Neighbours that share their words in another order differ only by rounding, and the first of them wins.
    qualify round(similarity, 5) - position * 1e-12 = max(round(similarity, 5) - position * 1e-12) over (
        partition by ad_id, stereotype order by position range between 2 preceding and 2 following
    )
),

firsts as (
    select * from peaks
    qualify row_number() over (partition by ad_id, stereotype, ngram order by position) = 1
),

ranked as (
    select
        *,
        row_number() over (
            partition by ad_id, stereotype order by round(similarity, 5) desc, position asc
        ) as phrase_rank
    from firsts
)

select
    ranked.*,
    substring(ads.text, ranked.start_offset + 1, ranked.end_offset - ranked.start_offset) as quote
from ranked
inner join {{ ref('stg_ads') }} as ads using (ad_id)
where ranked.phrase_rank <= how_many and ads.ad_id in (select unnest(ad_ids::varchar[]))
