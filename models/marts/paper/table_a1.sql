-- Table A1: the trigram at an ad's 95th percentile, one row per stereotype and example.
-- The examples are the ad nearest the mean score, and the five nearest to one SD above it.
with scores as (
    select
        stereotype,
        p95,
        any_value(p95_z) as p95_z,
        min(ad_id) as ad_id
    from {{ ref('baseline_scores') }}
    where abs(p95_z) < 3
    group by stereotype, p95
),

nearest as (
    select
        stereotype,
        unnest(['mean', 'one_sd_above']) as level,
        unnest([
            arg_min({ 'p95': p95, 'ad_id': ad_id }, abs(p95_z), 1),
            arg_min({ 'p95': p95, 'ad_id': ad_id }, abs(p95_z - 1), 5)
        ]) as examples
    from scores
    group by stereotype
),

chosen as materialized (
    select stereotype, level, unnest(examples, recursive := true) from nearest
)

select
    chosen.*,
    phrases.ngram,
    phrases.start_offset,
    phrases.end_offset
from chosen
inner join {{ ref('ad_phrases').render() }}((select list(c.ad_id) from chosen as c)) as phrases
    using (ad_id, stereotype)
qualify
    row_number() over (
        partition by chosen.stereotype, chosen.level, chosen.ad_id
        order by abs(phrases.similarity - chosen.p95), phrases.position
    ) = 1
order by chosen.stereotype, chosen.level, chosen.p95
