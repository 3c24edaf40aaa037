-- For one stereotype: the closest distinct trigrams in all the ads, on the baseline embedding.
-- None can be in an ad whose maximum is below the nth highest maximum, so only the few other ads are scored again.
{{ config(materialized='table_function', parameters='stereotype_name, how_many := 20') }}

with maxima as (
    select
        statistics.text_key,
        statistics.max
    from {{ ref('int_baseline_statistics') }} as statistics
    inner join {{ ref('stg_stereotypes') }} as stereotypes using (stereotype_id)
    where stereotypes.stereotype = stereotype_name
),

-- With fewer different maxima than phrases wanted, any ad may hold one.
nth_maximum as (
    select highest from (select distinct round(maxima.max, 5) as highest from maxima)
    qualify row_number() over (order by highest desc) = how_many
),

threshold as (select coalesce((select highest - 1e-5 from nth_maximum), -2) as lowest),

candidates as (
    select ads.ad_id
    from {{ ref('stg_ads') }} as ads
    inner join maxima using (text_key)
    where maxima.max >= (select lowest from threshold)
),

phrases as (
    select * from {{ ref('ad_phrases').render() }}((select list(candidates.ad_id) from candidates))
    where stereotype = stereotype_name and similarity >= (select lowest from threshold)
),

distinct_phrases as (
    select
        ngram,
        max(similarity) as similarity,
        count(distinct ad_id) as n_ads,
        min(ad_id) as example_ad_id
    from phrases
    group by ngram
)

select * from distinct_phrases
qualify row_number() over (order by similarity desc, ngram asc) <= how_many
order by similarity desc, ngram asc
