-- How far do the stereotypes' scores move together? The probit separates them only as far as they differ.
select
    one.stereotype,
    other.stereotype as other_stereotype,
    corr(one.p95, other.p95) as correlation
from baseline_scores as one
inner join baseline_scores as other on one.ad_id = other.ad_id and one.stereotype < other.stereotype
group by one.stereotype, other.stereotype
order by correlation desc
