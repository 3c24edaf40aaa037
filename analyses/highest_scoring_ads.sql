-- Which ads score highest on one stereotype?
select
    ads.ad_id,
    ads.title,
    ads.employer,
    ad_scores.embedding,
    ad_scores.p95,
    ad_scores.p95_z
from ad_scores
inner join ads using (ad_id)
inner join embeddings using (embedding)
where embeddings.is_baseline and ad_scores.ngram_size = 3 and ad_scores.stereotype = 'physically_able'
order by ad_scores.p95 desc, ads.ad_id asc
limit 20
