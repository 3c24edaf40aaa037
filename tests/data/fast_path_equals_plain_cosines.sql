-- Scores a few ads the slow way, with array_cosine_similarity on summed vectors, and fails where ad_scores differs.
{% set shape = scoring_shape() %}

with chosen as (
    select ad_id from {{ ref('stg_ads') }}
    where is_english
    order by abs(n_words - 80), ad_id
    limit 3
),

ad_words as (
    select
        ad_id,
        unnest(word_ids) as token_id,
        generate_subscripts(word_ids, 1) as place
    from {{ ref('stg_ads') }}
    where ad_id in (select chosen.ad_id from chosen)
),

-- N-grams and stereotypes alike, one row per word.
phrase_words as (
    select
        ad_words.ad_id,
        sizes.ngram_size,
        unnest(range(ad_words.place - sizes.ngram_size + 1, ad_words.place + 1)) as phrase_id,
        vocabulary.token as word
    from ad_words
    inner join {{ ref('stg_vocabulary') }} as vocabulary using (token_id)
    cross join (select unnest({{ shape.sizes }}) as ngram_size) as sizes
    union all
    select
        null as ad_id,
        len(words) as ngram_size,
        stereotype_id as phrase_id,
        unnest(words) as word
    from {{ ref('stg_stereotypes') }}
),

phrases as materialized (
    select
        phrase_words.ad_id,
        phrase_words.ngram_size,
        phrase_words.phrase_id,
        word_vectors.embedding,
        {{ summed('list(word_vectors.vector)') }} as vector
    from phrase_words
    inner join {{ ref('word_vectors') }} as word_vectors using (word)
    group by phrase_words.ad_id, phrase_words.ngram_size, phrase_words.phrase_id, word_vectors.embedding
    having count(*) = phrase_words.ngram_size
),

cosines as (
    {% for embedding in shape.embeddings %}
        {{ 'union all' if not loop.first }}
        select
            ngrams.ad_id,
            ngrams.embedding,
            ngrams.ngram_size,
            stereotypes.stereotype,
            array_cosine_similarity(
                ngrams.vector::float[{{ embedding.dimension }}], targets.vector::float[{{ embedding.dimension }}]
            ) as cosine
        from phrases as ngrams
        inner join phrases as targets using (embedding)
        inner join {{ ref('stg_embeddings') }} as embeddings using (embedding)
        inner join {{ ref('stg_stereotypes') }} as stereotypes on targets.phrase_id = stereotypes.stereotype_id
        where
            ngrams.ad_id is not null
            and targets.ad_id is null
            and embeddings.embedding_id = {{ embedding.id }}
            and list_inner_product(ngrams.vector, ngrams.vector) > 0
    {% endfor %}
),

plain as (
    select
        ad_id,
        embedding,
        ngram_size,
        stereotype,
        count(*) as n_ngrams,
        avg(cosine) as mean,
        max(cosine) as max,
        if(count(*) >= {{ min_ngrams() }}, quantile_cont(cosine, 0.95), null) as p95
    from cosines
    group by ad_id, embedding, ngram_size, stereotype
),

fast as (
    select * from {{ ref('ad_scores') }}
    where ad_id in (select chosen.ad_id from chosen)
)

select *
from plain
full join fast using (ad_id, embedding, ngram_size, stereotype)
where
    plain.n_ngrams is distinct from fast.n_ngrams
    or (plain.p95 is null) != (fast.p95 is null)
    or greatest(abs(plain.mean - fast.mean), abs(plain.max - fast.max), abs(plain.p95 - fast.p95)) > 1e-4
