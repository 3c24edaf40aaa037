-- One row: what was run.
with inputs as (select json_group_object(input, settings) as settings from {{ ref('stg_inputs') }}),

applications as (
    select
        count(*) as n_applications,
        coalesce(bool_or(is_simulated), false) as is_simulated,
        any_value(cell_columns) as cells,
        any_value(unfit_cells) as unfit_cells
    from {{ ref('stg_applications') }}
)

select
    (inputs.settings ->> '$.options.simulated')::boolean or applications.is_simulated as is_simulated,
    (select count(*) from {{ ref('stg_ads') }}) as n_ads,
    applications.n_applications,
    coalesce(inputs.settings ->> '$.applications.groups.column', 'age') as group_column,
    (select any_value(applicant_group) from {{ ref('stg_applications') }} where is_reference) as reference_group,
    applications.cells,
    applications.unfit_cells,
    (inputs.settings -> '$.applications.controls')::varchar[] as controls,
    (inputs.settings -> '$.applications.outcomes')::varchar[] as outcomes,
    (inputs.settings -> '$.applications.wording')::varchar[] as wording,
    (inputs.settings -> '$.applications.age_cutoffs')::integer[] as age_cutoffs,
    inputs.settings ->> '$.applications.cluster' as cluster_column,
    inputs.settings ->> '$.applications.weights' as weights_column,
    inputs.settings ->> '$.plan.registered_at' as registered_at,
    inputs.settings
from inputs
cross join applications
