-- One row per weight of the demand model. The sentence model's macros call a quality a label.
{{ config(materialized='view') }}

select stereotype as label, cue, place, word, weight, is_own
from {{ ref('load_demand_weights') }}
