-- One row per cell of the verdict, with the terms, controls, traits and clusters that its fit really used.
select
    cell,
    cell_kind,
    n,
    n_ads,
    n_applications,
    has_ad_effects,
    list_transform(
        list_filter(terms, lambda term: term.points is not null and not term.is_index), lambda term: term.term
    ) as terms,
    controls,
    traits,
    clustered_by,
    n_clusters,
    index_sd
from {{ ref('int_verdict_fits') }}
order by cell != 'all', cell
