-- One row per n-gram in an ad, whether or not its words have vectors.
-- depends_on: {{ ref('stg_storage') }}
{{ config(materialized='view_unless_stored') }}

{{ ngrams_of(ref('stg_ads')) }}
