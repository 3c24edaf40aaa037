-- One row per stereotype that has both a pooled verdict and a probit in Table 4, with why they differ if they do.
{{ config(materialized='view') }}

with stars as (
    select
        term,
        count(p_value) as n_cells,
        count(*) filter (where p_value < 0.05 and estimate > 0) as n_more,
        count(*) filter (where p_value < 0.05 and estimate < 0) as n_less,
        count(*) filter (where p_value < 0.05 and not is_reliable) as n_unreliable
    from {{ ref('table_4') }}
    group by term
),

on_the_score as (
    select term, is_finding from {{ ref('specification_curve') }}
    where measure = 'similarity' and status = 'ok'
),

compared as (
    select
        stereotypes.stereotype_id,
        stereotypes.stereotype,
        stereotypes.phrase,
        verdicts.finding,
        stars.* exclude (term),
        agreement.auc,
        case verdicts.finding
            when 'against_older' then stars.n_more
            when 'favours_older' then stars.n_less
        end as n_alike,
        on_the_score.is_finding as is_named_on_score
    from {{ ref('verdicts') }} as verdicts
    inner join stars using (term)
    inner join {{ ref('stereotypes') }} as stereotypes on verdicts.term = stereotypes.stereotype
    left join on_the_score using (term)
    left join {{ ref('report_measure_agreement') }} as agreement on verdicts.term = agreement.stereotype
    where verdicts.cell = 'all' and verdicts.measure != 'wording'
)

select
    * exclude (n_alike, is_named_on_score),
    coalesce(n_alike < n_more + n_less, false) as has_opposite_star,
    case
        when n_alike = 0 and n_cells = 0 then 'no_probit'
        when n_alike = 0 and not is_named_on_score then 'only_the_demand'
        when n_alike = 0 then 'only_pooled'
        when n_alike > 0 or n_more + n_less = 0 then null
        when finding = 'too_small' then 'not_tested'
        when is_named_on_score then 'only_the_score'
        when n_unreliable = n_more + n_less then 'only_unreliable'
        else 'chance_or_popularity'
    end as difference
from compared
