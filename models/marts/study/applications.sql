-- One row per application read.
{{ config(meta={'store': 'view'}) }}

select * from {{ ref('int_applications') }}
