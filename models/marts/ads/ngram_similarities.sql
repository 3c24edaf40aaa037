-- One row per embedding, distinct scored n-gram and stereotype.
-- As a view it is computed when asked. A filter on embedding, size or stereotype spares the work for the others.
-- depends_on: {{ ref('stg_storage') }}
{{ config(materialized='view_unless_stored') }}

{{ similarities_of(ref('stg_ads')) }}
