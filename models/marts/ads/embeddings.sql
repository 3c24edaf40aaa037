-- One row per embedding, with how much of the ads' wording it covers.
with counts as (
    select
        word_id,
        count(*) as n
    from (select unnest(word_ids) as word_id from {{ ref('stg_ads') }})
    group by word_id
),

words as (
    select
        embeddings.embedding_id,
        vocabulary.token as word,
        counts.n,
        known.word_id is not null as is_known
    from counts
    inner join {{ ref('stg_vocabulary') }} as vocabulary on counts.word_id = vocabulary.token_id
    cross join {{ ref('load_embeddings') }} as embeddings
    left join {{ ref('int_scoring_words') }} as known
        on counts.word_id = known.word_id and embeddings.embedding_id = known.embedding_id
),

word_coverage as (
    select
        embedding_id,
        sum(n * is_known::integer) / sum(n) as word_coverage,
        list_slice(list(word order by n desc, word asc) filter (where not is_known), 1, 25) as commonest_unknown_words
    from words
    group by embedding_id
),

scored as (
    select
        statistics.embedding_id,
        sum(statistics.n_ngrams) as n_trigrams,
        count(statistics.p95) as n_ads_scored
    from {{ ref('int_text_statistics') }} as statistics
    inner join {{ ref('stg_ads') }} using (text_key)
    where statistics.ngram_size = 3 and statistics.stereotype_id = 1
    group by statistics.embedding_id
)

select
    embeddings.*,
    coalesce(scored.n_ads_scored, 0) as n_ads_scored,
    word_coverage.word_coverage,
    coalesce(scored.n_trigrams, 0)
    / (select nullif(sum(greatest(ads.n_words - 2, 0)), 0) from {{ ref('stg_ads') }} as ads) as trigram_coverage,
    coalesce(word_coverage.commonest_unknown_words, []) as commonest_unknown_words
from {{ ref('load_embeddings') }} as embeddings
left join word_coverage using (embedding_id)
left join scored using (embedding_id)
