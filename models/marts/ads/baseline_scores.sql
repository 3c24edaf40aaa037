-- The rows of ad_scores that the paper uses: trigrams on the baseline embedding, for ads with a 95th percentile.
{{ config(materialized='view') }}

select
    scores.ad_id,
    scores.stereotype,
    scores.p50,
    scores.p75,
    scores.p95,
    scores.max,
    scores.p95_z,
    scores.embedding
from {{ ref('ad_scores') }} as scores
inner join {{ ref('int_scorings') }} as scorings using (embedding, ngram_size)
where scorings.is_baseline and scores.p95 is not null
