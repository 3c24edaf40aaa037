-- How far do the stereotypes' scores move together? The probit separates them only as far as they differ.
with scores as (
    select ad_scores.* from ad_scores
    inner join embeddings using (embedding)
    where embeddings.is_baseline and ad_scores.ngram_size = 3
)

select
    one.stereotype,
    other.stereotype as other_stereotype,
    corr(one.p95, other.p95) as correlation
from scores as one
inner join scores as other on one.ad_id = other.ad_id and one.stereotype < other.stereotype
group by one.stereotype, other.stereotype
order by correlation desc
