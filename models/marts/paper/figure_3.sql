-- Figure 3: the cosines within the ad of Figure 2, one row per stereotype and histogram bin.
select
    phrases.stereotype,
    {{ bin_of('phrases.similarity') }} as bin,
    count(*) as n,
    any_value(scores.p95) as p95
from {{ ref('ad_phrases').render() }}((select list(chosen.ad_id) from {{ ref('figure_2') }} as chosen)) as phrases
inner join {{ ref('baseline_scores') }} as scores using (ad_id, stereotype)
group by phrases.stereotype, bin
