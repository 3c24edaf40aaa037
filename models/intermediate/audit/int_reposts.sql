-- One row per repost: an ad with nine tenths of its trigrams in an ad of its employer that is higher in the file.
-- Comparing all pairs takes quadratic time. So MinHash sketches name a few candidates, which are compared in full.
{% set sketch_size, band_size, n_candidates = 24, 4, 4 %}

with ads as (
    select
        ad_id,
        row_number as place,
        lower(employer) as employer,
        lower(title) as title,
        min(row_number) over (partition by lower(employer), text_key) as first_copy
    from {{ ref('stg_ads') }}
    where employer is not null and text != ''
),

trigrams as not materialized (
    select place, hash(first_word, second_word, third_word) as trigram
    from (
        select
            row_number as place,
            unnest(word_ids) as first_word,
            unnest(word_ids[2:]) as second_word,
            unnest(word_ids[3:]) as third_word
        from {{ ref('stg_ads') }}
        where row_number in (select first_copy from ads)
    )
    where third_word is not null
),

sketches as (
    select place, list_sort(list_distinct(min(trigram, {{ sketch_size }}))) as sketch from trigrams group by place
),

-- One hash finds an ad inside a longer one. The title, or a band of hashes, tells apart the ads of one template.
buckets as (
    select
        place,
        hash(ads.employer) as employer,
        unnest([hash(ads.title)] || sketch || list_transform(
            range(1, len(sketch) - {{ band_size - 2 }}), lambda i: hash(sketch[i:i + {{ band_size - 1 }}])
        )) as bucket
    from sketches
    inner join ads using (place)
),

neighbours as (
    select place, unnest([first_value(place) over bucket_ads, lag(place) over bucket_ads]) as earlier
    from buckets
    window bucket_ads as (partition by xor(employer, bucket) order by place)
),

pairs as (select place, earlier, count(*) as n_buckets from neighbours where earlier < place group by place, earlier),

-- Up to the end of the earlier sketch, the later one is a random sample of its ad's trigrams.
estimates as (
    select
        pairs.*,
        len(list_filter(own.sketch, lambda trigram: list_contains(other.sketch, trigram)))
        / greatest(len(list_filter(own.sketch, lambda trigram: trigram <= other.sketch[-1])), 1) as share
    from pairs
    inner join sketches as own on pairs.place = own.place
    inner join sketches as other on pairs.earlier = other.place
),

likely as (
    select place, unnest(arg_max(earlier, (share, n_buckets, -earlier::bigint), {{ n_candidates }})) as earlier
    from estimates
    where share >= 0.6
    group by place
),

compared as (
    select distinct place, trigram from trigrams where place in (select unnest([place, earlier]) from likely)
),

matching as (
    select likely.place, likely.earlier
    from compared as own
    inner join likely on own.place = likely.place
    left join compared as other on likely.earlier = other.place and own.trigram = other.trigram
    group by likely.place, likely.earlier
    having 10 * count(other.trigram) >= 9 * count(*)
),

reposts as (
    select place, min(earlier) as earlier from matching group by place
    union all
    select place, first_copy as earlier from ads where first_copy < place
)

select ads.ad_id, earlier_ads.ad_id as repost_of
from reposts
inner join ads using (place)
inner join ads as earlier_ads on reposts.earlier = earlier_ads.place
