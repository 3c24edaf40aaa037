-- Figure 2: one ad. Of those short enough to print, it has the highest mean score on the featured stereotypes.
with chosen as (
    select ads.ad_id
    from {{ ref('baseline_scores') }} as scores
    inner join {{ ref('int_featured_stereotypes') }} using (stereotype)
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
    group by ads.ad_id, ads.n_words
    order by greatest(ads.n_words, 130), ads.n_words < 60, round(avg(scores.p95_z), 6) desc, ads.ad_id
    limit 1
)

select
    ad_id,
    title,
    employer,
    text
from {{ ref('ads') }}
where ad_id = (select chosen.ad_id from chosen)
