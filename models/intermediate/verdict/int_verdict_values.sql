-- One row per ad with applications, and term of the verdict's measure that it has a value for.
select measures.ad_id, measures.term, measures.value
from {{ ref('int_ad_measures') }} as measures
inner join {{ ref('stg_verdict_options') }} using (measure)
where measures.ad_id in (select applications.ad_id from {{ ref('int_sample') }} as applications)
