-- Figures 5, A3 and A4: ads' 95th percentiles, one row per stereotype, occupation and histogram bin.
-- A null occupation stands for all ads together. An ad without an occupation takes its applications'.
with applied_for as (
    select
        ad_id,
        min(occupation) as occupation
    from {{ ref('stg_applications') }}
    group by ad_id
),

counts as (
    select
        scores.stereotype,
        lower(coalesce(ads.occupation, applied_for.occupation)) as occupation,
        {{ bin_of('scores.p95') }} as bin,
        count(*) as n
    from {{ ref('baseline_scores') }} as scores
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
    left join applied_for using (ad_id)
    group by all
)

select * from counts
where occupation is not null
union all
select stereotype, null as occupation, bin, sum(n)::bigint as n
from counts
group by stereotype, bin
