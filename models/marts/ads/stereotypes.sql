-- One row per stereotype of this study.
select
    stereotype,
    phrase,
    domain,
    predicted_sign,
    stereotype_id
from {{ ref('stg_stereotypes') }}
