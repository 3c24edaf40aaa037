-- One row, which says whether there is an earlier run to compare with. It may have had no flags.
{{ config(materialized='view', meta={'inputs': ['earlier_flags']}) }}

select (settings ->> 'file') is not null as is_compared
from {{ ref('load_study') }}
where input = 'earlier_flags'
