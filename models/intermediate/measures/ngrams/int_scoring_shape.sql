-- One row: the sizes, stereotypes and dimensions that the scoring SQL is written out for.
select
    json_object(
        'sizes', (select list(ngram_size order by ngram_size) from {{ ref('stg_ngram_sizes') }}),
        'stereotypes', (select list(stereotype_id order by stereotype_id) from {{ ref('stg_stereotypes') }}),
        'embeddings', (
            select list({ 'id': embedding_id, 'dimension': dimension } order by embedding_id)
            from {{ ref('stg_embeddings') }}
        )
    )::varchar as shape
