-- One row per embedding, size and stereotype: each statistic's mean and sample SD over all ads that have it.
-- Rounding hides the order in which threads added them up, so that two builds give the same bytes.
select
    statistics.embedding_id,
    statistics.ngram_size,
    statistics.stereotype_id,
    {% for name in standardised_statistics() %}
        round(avg(statistics.{{ name }}), 10) as {{ name }}_mean,
        nullif(round(stddev_samp(statistics.{{ name }}), 10), 0) as {{ name }}_sd,
    {% endfor %}
from {{ ref('int_text_statistics') }} as statistics
inner join {{ ref('stg_ads') }} using (text_key)
group by statistics.embedding_id, statistics.ngram_size, statistics.stereotype_id
