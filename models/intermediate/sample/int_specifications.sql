-- One row per specification that this study can fit. A seed row for further embeddings gives one for each.
select
    if(seed.embedding = 'further', seed.spec || ':' || embeddings.embedding, seed.spec) as spec,
    row_number() over (order by seed.spec_order, embeddings.embedding_id) as spec_order,
    if(seed.embedding = 'further', seed.label || ' ' || embeddings.embedding, seed.label) as label,
    string_split(seed.outcomes, ' ') as outcomes,
    seed.statistic,
    seed.ngram_size,
    embeddings.embedding,
    coalesce(string_split(seed.experience_terms, ' '), []) as experience_terms
from {{ ref('specifications') }} as seed
inner join {{ ref('load_embeddings') }} as embeddings on embeddings.is_baseline = (seed.embedding = 'baseline')
where
    (
        seed.ngram_size is null
        or seed.ngram_size in (select unnest((shape ->> 'sizes')::integer[]) from {{ ref('int_scoring_shape') }})
    )
    and (seed.experience_terms is null or 'experienced' in (select stereotype from {{ ref('load_stereotypes') }}))
