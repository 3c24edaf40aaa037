-- Figures 8: string matches and further embeddings, one row per specification, cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec in ('baseline', 'string_match') or spec like 'embedding:%'") }}
