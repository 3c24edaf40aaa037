-- One row per stereotype with a demand model: how well the baseline's score follows the demand.
{{ config(materialized='view') }}

select
    stereotypes.stereotype_id,
    stereotypes.stereotype,
    stereotypes.phrase,
    agreement.n_asked,
    agreement.auc,
    agreement.agreement
from {{ ref('measure_agreement') }} as agreement
inner join {{ ref('stereotypes') }} as stereotypes using (stereotype)
inner join {{ ref('stg_embeddings') }} as embeddings using (embedding)
where embeddings.is_baseline
