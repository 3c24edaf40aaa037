-- Over all ads, each standardised 95th percentile has mean 0 and SD 1.
select
    embedding,
    ngram_size,
    stereotype
from {{ ref('ad_scores') }}
group by embedding, ngram_size, stereotype
having abs(avg(p95_z)) > 1e-3 + 1e-9 / stddev_samp(p95) or abs(stddev_samp(p95_z) - 1) > 1e-3 + 1e-9 / stddev_samp(p95)
