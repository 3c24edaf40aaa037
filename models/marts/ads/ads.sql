-- One row per ad read, scored or not.
{{ config(materialized='view') }}
{% set described = ref('ad_columns') %}
{% set query %}
    select column_name, data_type, name_in_ads from {{ described }} where name_in_ads is not null order by column_order
{% endset %}

select
    ad_id,
    title,
    employer,
    occupation,
    text,
    n_words,
    row_number,
    map_from_entries(
        list_filter(map_entries(other_columns), lambda entry: not starts_with(entry.key, '__'))
    ) as other_columns  -- noqa: disable=LT02
    {% for column, data_type, name in (run_query(query).rows if can_query(described) else []) %}
        , try_cast(other_columns[{{ literal(column) }}] as {{ data_type }}) as {{ identifier(name) }}
    {% endfor %}
from {{ ref('stg_ads') }}
