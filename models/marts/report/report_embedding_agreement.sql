-- One row per other embedding, with how well its scores agree with the baseline's over the stereotypes.
{{ config(materialized='view') }}

select
    agreement.embedding,
    avg(agreement.correlation) as mean_correlation,
    min(agreement.correlation) as lowest_correlation,
    arg_min(stereotypes.phrase, agreement.correlation) as lowest_phrase
from {{ ref('embedding_agreement') }} as agreement
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
where agreement.correlation is not null
group by agreement.embedding
