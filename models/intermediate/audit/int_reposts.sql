-- One row per repost: an ad with nine tenths of its trigrams in an ad of its employer that is higher in the file.
-- Comparing all pairs takes quadratic time. So MinHash sketches name a few candidates, which are compared in full.
{% set sketch_size, band_size, n_candidates = 24, 4, 4 %}
{% set trigrams -%}
    list_transform(list_zip(word_ids, word_ids[2:], word_ids[3:], true), lambda w: hash(w[1], w[2], w[3]))
{%- endset %}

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

-- Row by row, because an aggregate would hold every ad's sketch in memory.
sketches as (
    select row_number as place, list_sort(list_distinct(list_sort({{ trigrams }})[:{{ sketch_size }}])) as sketch
    from {{ ref('stg_ads') }}
    where n_words >= 3 and row_number in (select first_copy from ads)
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
    select row_number as place, unnest(list_distinct({{ trigrams }})) as trigram
    from {{ ref('stg_ads') }}
    where row_number in (select unnest([place, earlier]) from likely)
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
