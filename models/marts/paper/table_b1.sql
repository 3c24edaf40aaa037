-- Tables and Figures B1: other n-gram sizes, one row per specification, cell and stereotype.
{{ config(meta={'store': 'view'}) }}

{{ exhibit("spec in ('baseline', 'bigrams', 'quadgrams')") }}
