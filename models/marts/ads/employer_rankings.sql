-- One row per employer, in reading order. An ad and its reposts count once, with their gravest flag.
-- A pattern is two such ads with flags. Patterns come first, by severity, then by the low end of their share of ads.
-- An ad that could not be read may or may not deserve a flag, so a share's low end counts it out and its high end in.
with distinct_ads as (
    select
        min(ranked.employer) as employer,
        count(*) as n_ads,
        min(ranked.severity) as severity,
        bool_or(ranked.n_explicit > 0) as is_explicit,
        bool_and(ranked.severity is null and ads.unread_because is not null) as is_unread,
        max(ranked.wording_score) filter (where ranked.repost_of is null) as wording_score
    from {{ ref('ad_rankings') }} as ranked
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
    where ranked.employer is not null
    group by ranked.original_id
),

counts as (
    select
        min(ads.employer) as employer,
        sum(ads.n_ads)::bigint as n_ads,
        count(*) as n_distinct_ads,
        count(*) filter (where ads.is_unread) as n_unread_ads,
        count(*) filter (where ads.is_explicit) as n_explicit_ads,
        count(ads.severity) as n_flagged_ads,
        count(ads.wording_score) as n_scored,
        round(avg(ads.wording_score), 6) as wording_score,
        list(ads.severity order by ads.severity) filter (where ads.severity is not null) as severities
    from distinct_ads as ads
    group by lower(ads.employer)
),

patterns as (
    select
        * exclude (severities),
        n_flagged_ads >= 2 as has_pattern,
        coalesce(severities[2], severities[1]) as severity,
        coalesce(len(list_filter(severities, lambda each: each <= severity)), 0) as n_grave_ads
    from counts
),

spread as (select stddev_samp(wording_score) as sd from {{ ref('ad_rankings') }}),

bounded as (
    select
        patterns.employer,
        patterns.n_ads,
        patterns.n_distinct_ads,
        patterns.n_unread_ads,
        patterns.n_explicit_ads,
        patterns.n_flagged_ads,
        {{ wilson('n_explicit_ads', 'n_distinct_ads', '-') }} as explicit_share_low,
        {{ wilson('n_flagged_ads', 'n_distinct_ads', '-') }} as flagged_share_low,
        {{ wilson('(n_flagged_ads + n_unread_ads)', 'n_distinct_ads', '+') }} as flagged_share_high,
        patterns.wording_score,
        round(patterns.wording_score - 1.96 * spread.sd / sqrt(patterns.n_scored), 6) as wording_score_low,
        patterns.has_pattern,
        patterns.severity,
        patterns.n_grave_ads,
        {{ wilson('n_grave_ads', 'n_distinct_ads', '-') }} as grave_share_low,
        {{ wilson('(n_grave_ads + n_unread_ads)', 'n_distinct_ads', '+') }} as grave_share_high
    from patterns
    cross join spread
)

select
    row_number() over (
        order by
            has_pattern desc, severity asc nulls last, grave_share_low desc, flagged_share_low desc,
            wording_score_low desc nulls last, employer asc
    ) as employer_rank,
    *
from bounded
order by employer_rank
