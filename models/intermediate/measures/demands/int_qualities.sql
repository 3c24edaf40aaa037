-- One row per quality that demands are measured for: the study's stereotypes that have a model, then the user's others.
select
    models.label as stereotype,
    row_number() over (order by stereotypes.stereotype_id, models.label)::integer as quality_order,
    coalesce(stereotypes.predicted_sign, 'either') as predicted_sign,
    coalesce(wording.asks_for, replace(models.label, '_', ' ')) as asks_for,
    wording.advice,
    wording.advice_met_by,
    models.weight as no_cue_log_odds
from {{ ref('stg_demand_weights') }} as models
left join {{ ref('stg_stereotypes') }} as stereotypes on models.label = stereotypes.stereotype
left join {{ ref('demand_wording') }} as wording on models.label = wording.stereotype
where models.place = 'no_cue' and (models.is_own or stereotypes.stereotype is not null)
