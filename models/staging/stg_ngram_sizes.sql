-- One row per size of n-gram that is scored.
{{ config(materialized='view', meta={'inputs': ['ngram_sizes']}) }}

select unnest(settings::json::integer[]) as ngram_size from {{ ref('load_study') }}
where input = 'ngram_sizes'
