-- Rows read = rows used + rows excluded, for the ads and for the applications.
with ledger as (
    select
        'ads' as input,
        (select count(*) from {{ ref('stg_ad_rows') }}) as n_read,
        (select count(distinct ad_id) from {{ ref('baseline_scores') }}) as n_used,
        ['ad_row', 'ad'] as units
    union all
    select
        'applications' as input,
        (select count(*) from {{ ref('stg_applications') }}) as n_read,
        (
            select count(distinct id)
            from (select unnest([application_id, reference_application_id]) as id from {{ ref('pairs') }})
        ) as n_used,
        ['application'] as units
)

select * from ledger
where n_read != n_used + (
    select coalesce(sum(exclusions.n), 0) from {{ ref('exclusions') }} as exclusions
    where exclusions.spec is null and list_contains(ledger.units, exclusions.unit)
)
