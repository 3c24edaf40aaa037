-- One row per embedding, size and statistic, with its name as a measure. The paper's own is plain `similarity`.
select
    if(
        scorings.is_baseline and statistics.statistic = 'p95',
        'similarity',
        concat_ws(':', 'similarity', scorings.embedding, scorings.ngram_size, statistics.statistic)
    ) as measure,
    scorings.embedding_id,
    scorings.embedding,
    scorings.ngram_size,
    statistics.statistic
from {{ ref('int_scorings') }} as scorings
cross join (select unnest({{ standardised_statistics() }}) as statistic) as statistics
