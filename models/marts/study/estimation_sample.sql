-- One row per specification and pair: both outcomes, one column per regressor, then one per control.
with wide as (
    select
        spec,
        ad_id,
        count(*) as n_terms,
        struct_pack(
            {% for term in term_names() %}
                {{ identifier(term) }} := any_value(value) filter (where term = {{ literal(term) }})
                {{ ',' if not loop.last }}
            {% endfor %}
        ) as regressors
    from {{ ref('int_ad_regressors') }}
    group by spec, ad_id
),

specs as (
    select
        spec,
        count(*) as n_terms
    from {{ ref('int_spec_terms') }}
    group by spec
)

select
    specs.spec,
    pairs.* exclude (applicant_group),
    (pairs.reference_callback > pairs.callback)::tinyint as against_older,
    (pairs.callback > pairs.reference_callback)::tinyint as against_younger,
    coalesce(wide.n_terms = specs.n_terms, false) as has_regressors,
    unnest(wide.regressors),
    unnest(applications.controls)
from {{ ref('pairs') }} as pairs
inner join {{ ref('int_applications') }} as applications using (application_id)
cross join specs
left join wide on specs.spec = wide.spec and pairs.ad_id = wide.ad_id
