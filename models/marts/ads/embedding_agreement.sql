-- One row per further embedding and stereotype: how far its scores of the ads follow the baseline embedding's.
select
    other.embedding,
    other.stereotype,
    round(nullif(corr(baseline.p95, other.p95), 'nan'::double), 8) as correlation
from {{ ref('ad_scores') }} as other
inner join {{ ref('int_scorings') }} as scorings using (embedding, ngram_size)
inner join {{ ref('baseline_scores') }} as baseline using (ad_id, stereotype)
where scorings.is_baseline_size and not scorings.is_baseline
group by other.embedding, other.stereotype
