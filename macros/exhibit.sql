{# The probit estimates that one of the paper's exhibits shows, with what its table prints beside them. #}
{% macro exhibit(condition, outcome='against_older') %}
    select
        estimates.*,
        specs.label as spec_label,
        specs.spec_order,
        stereotypes.phrase,
        stereotypes.domain,
        {# What predicts more discrimination against older applicants predicts less against younger ones. #}
        case
            when estimates.outcome = 'against_older' or stereotypes.predicted_sign = 'either' then stereotypes.predicted_sign
            when stereotypes.predicted_sign = 'positive' then 'negative'
            when stereotypes.predicted_sign = 'negative' then 'positive'
        end as predicted_sign,
        fits.baseline_rate,
        fits.n,
        fits.pseudo_r2
    from {{ ref('estimates') }} as estimates
    inner join {{ ref('fits') }} as fits using (spec, outcome, cell)
    inner join {{ ref('int_specifications') }} as specs using (spec)
    left join {{ ref('stereotypes') }} as stereotypes on estimates.term = stereotypes.stereotype
    where estimates.outcome = '{{ outcome }}' and ({{ condition }})
    order by estimates.cell, specs.spec_order, estimates.term_order
{% endmacro %}


{# The lower edge of a cosine's histogram bin, 0.02 wide. #}
{% macro bin_of(cosine) -%}
    (floor({{ cosine }}::double * 50) / 50)
{%- endmacro %}
