-- One row per ad, similarity measure and stereotype that the ad has a score for.
{{ config(materialized='view') }}

select
    scores.ad_id,
    measures.measure,
    scores.stereotype as term,
    case measures.statistic
        {% for name in standardised_statistics() %}
            when '{{ name }}' then scores.{{ name }}_z
        {% endfor %}
    end as value
from {{ ref('ad_scores') }} as scores
inner join {{ ref('int_similarity_measures') }} as measures using (embedding, ngram_size)
where value is not null
