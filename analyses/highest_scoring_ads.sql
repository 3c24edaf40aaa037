-- Which ads score highest on one stereotype?
select
    ads.ad_id,
    ads.title,
    ads.employer,
    scores.embedding,
    scores.p95,
    scores.p95_z
from baseline_scores as scores
inner join ads using (ad_id)
where scores.stereotype = 'physically_able'
order by scores.p95 desc, ads.ad_id asc
limit 20
