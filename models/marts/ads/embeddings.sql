-- One row per embedding, with how much of the ads' wording it covers.
with scored as (
    select
        statistics.embedding_id,
        sum(statistics.n_ngrams) as n_trigrams,
        count(statistics.p95) as n_ads_scored
    from {{ ref('int_text_statistics') }} as statistics
    inner join {{ ref('stg_ads') }} using (text_key)
    inner join {{ ref('int_scorings') }} as scorings using (embedding_id, ngram_size)
    where scorings.is_baseline_size and statistics.stereotype_id = 1
    group by statistics.embedding_id
)

select
    embeddings.*,
    coalesce(scored.n_ads_scored, 0) as n_ads_scored,
    word_coverage.word_coverage,
    coalesce(scored.n_trigrams, 0)
    / (select nullif(sum(greatest(ads.n_words - 2, 0)), 0) from {{ ref('stg_ads') }} as ads) as trigram_coverage,
    coalesce(word_coverage.commonest_unknown_words, []) as commonest_unknown_words
from {{ ref('stg_embeddings') }} as embeddings
left join {{ ref('int_word_coverage') }} as word_coverage using (embedding_id)
left join scored using (embedding_id)
