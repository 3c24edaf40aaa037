-- One row per specification that this study can fit. A seed row for further embeddings gives one for each.
select
    if(seed.embedding = 'further', seed.spec || ':' || embeddings.embedding, seed.spec) as spec,
    row_number() over (order by seed.spec_order, embeddings.embedding_id) as spec_order,
    if(seed.embedding = 'further', seed.label || ' ' || embeddings.embedding, seed.label) as label,
    string_split(seed.outcomes, ' ') as outcomes,
    coalesce(similarity.measure, seed.statistic) as measure,
    similarity.measure is null as is_dummy,
    seed.statistic,
    seed.ngram_size,
    embeddings.embedding,
    coalesce(string_split(seed.experience_terms, ' '), []) as experience_terms
from {{ ref('stg_specifications') }} as seed
inner join {{ ref('stg_embeddings') }} as embeddings on embeddings.is_baseline = (seed.embedding = 'baseline')
left join {{ ref('int_similarity_measures') }} as similarity using (embedding_id, ngram_size, statistic)
