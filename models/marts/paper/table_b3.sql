-- Tables B3: the coding of experience, one row per specification, cell and term about experience.
{{ config(materialized='view') }}

{{ exhibit(
    "(spec = 'baseline' or len(experience_terms) > 0) and (term = 'experienced' or stereotype is null)"
) }}
