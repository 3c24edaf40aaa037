-- One row per ad, measure and term that the ad has a value for. A new measure is one more branch.
{{ config(materialized='view') }}

with similarities as (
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
),

string_matches as (
    select ad_id, 'string_match' as measure, stereotype as term, is_match::double as value
    from {{ ref('ad_string_matches') }}
),

demands as (
    select ad_id, 'demands' as measure, stereotype as term, is_asked::double as value
    from {{ ref('int_ad_demands') }}
    where is_asked is not null
),

experience as (
    select
        ad_id,
        'experience' as measure,
        unnest(['no_experience', 'low_experience', 'no_requirement', 'low_requirement']) as term,
        unnest([paper_no_experience, paper_low_experience, requirement = 'none', requirement = 'low'])::double as value
    from {{ ref('ad_experience') }}
)

select * from similarities
where value is not null
union all
select * from string_matches
union all
select * from demands
union all
select * from experience
union all
select ad_id, 'wording' as measure, term, value from {{ ref('int_ad_wording') }}
