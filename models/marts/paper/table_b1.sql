-- Tables and Figures B1: other n-gram sizes, one row per specification, cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec in ('baseline', 'bigrams', 'quadgrams')") }}
