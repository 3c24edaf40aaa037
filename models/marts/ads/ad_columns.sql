-- One row per column of the ads file that was taken by its usual name, or that `ads` has beside its own.
with described as (
    select
        row_number,
        generate_subscripts(file_columns, 1) as place,
        unnest(file_columns, recursive := true)
    from {{ ref('stg_ad_rows') }}
    where file_columns is not null
),

-- Each batch of rows describes itself, and a column's type must suit them all.
gathered as (
    select
        column_name,
        max(taken_as) as taken_as,
        count(data_type) > 0 as is_kept,
        list_sort(list(distinct data_type) filter (where data_type != 'unknown')) as data_types,
        row_number() over (order by min((row_number, place))) as column_order
    from described
    group by column_name
)

select
    column_name,
    taken_as,
    case
        when not is_kept then null
        -- A `kind` would be ambiguous in the usual join with ad_flags.
        when column_name in ('n_words', 'row_number', 'other_columns', 'kind') then 'file ' || column_name
        else column_name
    end as name_in_ads,
    case
        when not is_kept then null
        when len(data_types) = 1 then data_types[1]
        when data_types = ['bigint', 'double'] then 'double'
        else 'varchar'
    end as data_type,
    column_order
from gathered
