-- One row per pooled cell and group: its callback rate, and its gap to the reference group, clustered by ad.
with in_cells as (
    select
        *,
        unnest(list_distinct([pooled_cell, 'all'])) as counted_cell
    from {{ ref('int_applications') }}
    where
        callback is not null
        and applicant_group is not null
        and coalesce(exclusion_reason, '') not in ('no_ad_id', 'no_matching_ad')
),

by_ad as (
    select
        counted_cell as cell,
        counted_group as applicant_group,
        is_reference,
        ad_id,
        count(*) as n,
        sum(callback) as n_called
    from (
        select
            *,
            unnest(list_distinct([applicant_group, if(is_reference, null, 'all')])) as counted_group
        from in_cells
    )
    group by counted_cell, counted_group, is_reference, ad_id
),

-- An ad's influence is its part in the rate's sampling error.
influences as (
    select
        * exclude (n, n_called),
        sum(by_ad.n) over same_group as n,
        sum(n_called) over same_group / sum(by_ad.n) over same_group as rate,
        (n_called - rate * by_ad.n) / sum(by_ad.n) over same_group as influence
    from by_ad
    window same_group as (partition by cell, applicant_group)
),

rates as (
    select
        cell,
        applicant_group,
        is_reference,
        any_value(n)::bigint as n,
        any_value(rate) as rate,
        count(*) as n_ads,
        sum(influence * influence) as variance
    from influences
    group by cell, applicant_group, is_reference
),

shared_ads as (
    select
        other.cell,
        other.applicant_group,
        count(*) as n_ads,
        sum(other.influence * reference.influence) as covariance
    from influences as other
    inner join influences as reference using (cell, ad_id)
    where reference.is_reference
    group by other.cell, other.applicant_group
),

gaps as (
    select
        other.cell,
        other.applicant_group,
        reference.rate - other.rate as gap,
        other.n_ads + reference.n_ads - coalesce(shared_ads.n_ads, 0) as n_clusters,
        greatest(other.variance + reference.variance - 2 * coalesce(shared_ads.covariance, 0), 0) as gap_variance,
        1.959964 * sqrt(gap_variance * n_clusters / nullif(n_clusters - 1, 0)) as margin
    from rates as other
    left join shared_ads using (cell, applicant_group)
    inner join rates as reference on other.cell = reference.cell and reference.is_reference
    where not other.is_reference
)

select
    rates.* exclude (n_ads, variance),
    round(sqrt(rates.variance * rates.n_ads / nullif(rates.n_ads - 1, 0)), 8) as rate_error,
    round(gaps.gap, 8) as gap,
    round(gaps.gap - gaps.margin, 8) as gap_low,
    round(gaps.gap + gaps.margin, 8) as gap_high,
    study.is_simulated
from rates
left join gaps using (cell, applicant_group)
cross join {{ ref('study') }} as study
order by rates.cell != 'all', rates.cell, not rates.is_reference, rates.applicant_group
