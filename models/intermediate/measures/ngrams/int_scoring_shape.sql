-- One row: the sizes, stereotypes and dimensions that the scoring SQL is written out for.
{{ config(meta={'inputs': ['ngram_sizes']}) }}

select
    json_object(
        'sizes', settings::json,
        'stereotypes', (select list(stereotype_id order by stereotype_id) from {{ ref('load_stereotypes') }}),
        'embeddings', (
            select list({ 'id': embedding_id, 'dimension': dimension } order by embedding_id)
            from {{ ref('load_embeddings') }}
        )
    )::varchar as shape
from {{ ref('load_study') }}
where input = 'ngram_sizes'
