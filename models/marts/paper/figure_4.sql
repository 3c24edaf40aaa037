-- Figure 4: four statistics over all ads, one row per stereotype, statistic and histogram bin.
select
    stereotype,
    statistic,
    {{ bin_of('value') }} as bin,
    count(*) as n
from (
    select
        stereotype,
        unnest(['p50', 'p75', 'p95', 'max']) as statistic,
        unnest([p50, p75, p95, max]) as value
    from {{ ref('baseline_scores') }}
)
group by stereotype, statistic, bin
