-- One row per quality: how many ads ask for it, and which of them to quote.
{{ config(materialized='view') }}

-- Ads that share a sentence share its probability, so one ad stands for each probability.
with sentences as (
    select
        stereotype,
        probability,
        is_asked,
        coalesce(to_offset - from_offset between 30 and 160, false) as is_short,
        min(ad_id) as ad_id,
        count(*) as n_ads
    from {{ ref('int_ad_demands') }}
    where is_asked is not null
    group by stereotype, probability, is_asked, is_short
),

counts as (
    select
        stereotype,
        sum(n_ads)::bigint as n_measured,
        coalesce(sum(n_ads) filter (where is_asked), 0)::bigint as n_asking,
        list(ad_id order by is_short desc, probability desc) filter (where is_asked) as ad_ids
    from sentences
    group by stereotype
)

select
    stereotype,
    qualities.quality_order,
    qualities.asks_for,
    counts.n_measured,
    counts.n_asking,
    counts.n_asking / counts.n_measured as share,
    coalesce(list_slice(counts.ad_ids, 1, 3), []) as quoted_ad_ids
from counts
inner join {{ ref('int_qualities') }} as qualities using (stereotype)
