-- For one stereotype: the closest distinct trigrams in all the ads, on the baseline embedding.
-- None can be in an ad whose maximum is below the nth highest maximum, so only the few other ads are scored again.
{{ config(meta={'store': 'table_macro', 'parameters': 'stereotype_name, how_many := 20'}) }}

with maxima as (
    select
        statistics.text_key,
        statistics.max
    from {{ ref('int_text_statistics') }} as statistics
    inner join {{ ref('load_stereotypes') }} as stereotypes using (stereotype_id)
    where statistics.embedding_id = 1 and statistics.ngram_size = 3 and stereotypes.stereotype = stereotype_name
),

-- With fewer different maxima than phrases wanted, any ad may hold one.
threshold as (
    select if(count(*) < how_many, -2, min(max) - 1e-5) as lowest
    from (select distinct round(max, 5) as max from maxima order by max desc limit how_many)
),

candidates as (
    select list(ads.ad_id) as ad_ids
    from {{ ref('stg_ads') }} as ads
    inner join maxima using (text_key)
    where maxima.max >= (select lowest from threshold)
)

select
    ngram,
    max(similarity) as similarity,
    count(distinct ad_id) as n_ads,
    min(ad_id) as example_ad_id
from {{ ref('ad_phrases') }}((select ad_ids from candidates)) as phrases
where phrases.stereotype = stereotype_name and phrases.similarity >= (select lowest from threshold)
group by ngram
order by similarity desc, ngram asc
limit how_many
