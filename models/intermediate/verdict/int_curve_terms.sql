-- One row per measure of the specification curve, and term.
with measures as (
    select measure, 'similarity' as family, embedding_id, embedding, ngram_size, statistic
    from {{ ref('int_similarity_measures') }}
    where statistic in ('p50', 'p95', 'max')
    union all by name
    select 'demands' as measure, 'demands' as family, 'demands' as statistic
)

select measures.* exclude (family), terms.* exclude (measure)
from measures
inner join {{ ref('int_measure_terms') }} as terms on measures.family = terms.measure
where exists (select 1 from {{ ref('stg_ads') }})
