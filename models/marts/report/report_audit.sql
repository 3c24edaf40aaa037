-- One row: the audit's counts. Flags are counted by flag_id, and only those that have a severity.
{{ config(materialized='view') }}

with ads as (
    select
        count(repost_of) as n_reposts,
        count(*) filter (where employer is null) as n_without_employer,
        count(severity) filter (where employer is null) as n_flagged_without_employer
    from {{ ref('ad_rankings') }}
),

flags as (
    select
        count(distinct flag_id) filter (where decision is null) as n_undecided,
        {% for decision in ['confirmed', 'dismissed'] %}
            count(distinct flag_id) filter (where decision = '{{ decision }}') as n_{{ decision }},
        {% endfor %}
    from {{ ref('ad_flags') }}
    where severity is not null
),

changes as (
    select
        {% for change in ['new', 'continuing', 'gone'] %}
            count(*) filter (where change = '{{ change }}') as n_{{ change }},
        {% endfor %}
    from {{ ref('flag_changes') }}
    where severity is not null and decision is distinct from 'dismissed'
)

select
    ads.*,
    flags.*,
    (select count(*) from {{ ref('unmatched_reviews') }}) as n_unmatched,
    comparison.is_compared,
    {% for name in ['n_new', 'n_continuing', 'n_gone'] %}
        case when comparison.is_compared then changes.{{ name }} end as {{ name }},
    {% endfor %}
from ads
cross join flags
cross join changes
cross join {{ ref('stg_comparison') }} as comparison
