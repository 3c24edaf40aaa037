-- Tables and Figure B2: other statistics, one row per specification, cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec in ('baseline', 'median', 'max')") }}
