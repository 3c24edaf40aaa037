-- One row, which says whether the n-gram models are tables.
{{ config(materialized='view', meta={'inputs': ['store_ngrams']}) }}

select settings::boolean as store_ngrams from {{ ref('load_study') }}
where input = 'store_ngrams'
