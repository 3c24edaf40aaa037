-- One row per specification, ad with a pair, and regressor that the ad has.
with specs as (select * from {{ ref('int_specifications') }}),

measures as not materialized (
    select * from {{ ref('int_ad_measures') }}
    where ad_id in (select pairs.ad_id from {{ ref('pairs') }} as pairs)
),

scores as (
    select specs.spec, measures.ad_id, measures.term, measures.value
    from measures
    inner join specs using (measure)
),

experience as (
    select scores.spec, scores.ad_id, dummies.term, dummies.value, scores.value as score
    from scores
    inner join specs using (spec)
    inner join measures as dummies using (ad_id)
    where
        scores.term = 'experienced'
        and dummies.measure = 'experience'
        and list_contains(specs.experience_terms, dummies.term)
)

select * from scores
union all
select spec, ad_id, term, value from experience
union all
select spec, ad_id, 'experienced:' || term as term, value * score as value from experience
