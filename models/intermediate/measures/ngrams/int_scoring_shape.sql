-- One row: the sizes, stereotypes and dimensions that the scoring SQL is written out for.
select
    json_object(
        'sizes', (select list(ngram_size order by ngram_size) from {{ ref('stg_ngram_sizes') }}),
        'stereotypes', (select list(stereotype_id order by stereotype_id) from {{ ref('stg_stereotypes') }}),
        'embeddings', (
            -- A study without text has no embedding. Its empty tables get their columns from a stand-in.
            select
                coalesce(
                    list({ 'id': embedding_id, 'dimension': dimension } order by embedding_id),
                    [{ 'id': 1, 'dimension': 2 }]
                )
            from {{ ref('stg_embeddings') }}
        )
    )::varchar as shape
