{# The values of the study's `cells` joined with "/", given what stands for the group. Null if one is unknown. #}
{% macro cell_name(group) -%}
    case
        when len(cell_columns) = 0 then 'all'
        else list_reduce(
            list_transform(cell_columns, lambda name, at_place: case when name = 'applicant_group' then {{ group }} else cell_values[at_place] end),
            lambda joined, part: joined || '/' || part
        )
    end
{%- endmacro %}
