-- One row per employer, in the order in which to read their ads.
-- It ranks by the low end of each interval, so a few ads count for less than many. Repeated wording counts once.
with counts as (
    select
        min(employer) as employer,
        count(*) as n_ads,
        count(*) filter (where is_first_copy) as n_distinct_ads,
        count(*) filter (where n_new_explicit > 0) as n_explicit_ads,
        count(*) filter (where n_new_explicit + n_new_coded > 0) as n_flagged_ads,
        count(wording_score) filter (where is_first_copy) as n_scored,
        round(avg(wording_score) filter (where is_first_copy), 6) as wording_score
    from {{ ref('ad_rankings') }} as ads
    where employer is not null
    group by lower(ads.employer)
),

spread as (select stddev_samp(wording_score) as sd from {{ ref('ad_rankings') }}),

bounded as (
    select
        counts.* exclude (n_scored, wording_score),
        {{ wilson('n_explicit_ads', 'n_distinct_ads', '-') }} as explicit_share_low,
        {{ wilson('n_flagged_ads', 'n_distinct_ads', '-') }} as flagged_share_low,
        {{ wilson('n_flagged_ads', 'n_distinct_ads', '+') }} as flagged_share_high,
        counts.wording_score,
        round(counts.wording_score - 1.96 * spread.sd / sqrt(counts.n_scored), 6) as wording_score_low
    from counts
    cross join spread
)

select
    row_number() over (
        order by explicit_share_low desc, flagged_share_low desc, wording_score_low desc nulls last, employer asc
    ) as employer_rank,
    *
from bounded
order by employer_rank
