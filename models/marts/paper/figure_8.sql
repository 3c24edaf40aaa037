-- Figures 8: string matches, demands and further embeddings, one row per specification, cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec in ('baseline', 'string_match', 'demands') or spec like 'embedding:%'") }}
