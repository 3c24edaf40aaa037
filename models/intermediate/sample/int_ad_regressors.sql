-- One row per specification, ad with a pair, and regressor that the ad has.
with specs as (select * from {{ ref('int_specifications') }}),

paired_ads as (select distinct ad_id from {{ ref('pairs') }}),

scores as (
    select
        specs.spec,
        scores.ad_id,
        scores.stereotype as term,
        case specs.statistic
            {% for name in standardised_statistics() %}
                when '{{ name }}' then scores.{{ name }}_z
            {% endfor %}
        end as value
    from {{ ref('ad_scores') }} as scores
    inner join paired_ads using (ad_id)
    inner join specs using (embedding, ngram_size)
),

matches as (
    select
        specs.spec,
        matches.ad_id,
        matches.stereotype as term,
        matches.is_match::double as value
    from {{ ref('ad_string_matches') }} as matches
    inner join paired_ads using (ad_id)
    inner join specs on specs.statistic = 'string_match'
),

experience as (
    select
        scores.spec,
        scores.ad_id,
        scores.value as score,
        dummies.dummy,
        case dummies.dummy
            when 'no_experience' then experience.paper_no_experience
            when 'low_experience' then experience.paper_low_experience
            when 'no_requirement' then experience.requirement = 'none'
            when 'low_requirement' then experience.requirement = 'low'
        end::double as value
    from scores
    inner join (select spec, unnest(experience_terms) as dummy from specs) as dummies using (spec)
    inner join {{ ref('ad_experience') }} as experience using (ad_id)
    where scores.term = 'experienced'
),

regressors as (
    select * from scores
    union all
    select * from matches
    union all
    select spec, ad_id, dummy as term, value from experience
    union all
    select spec, ad_id, 'experienced:' || dummy as term, value * score as value from experience
)

select * from regressors
where value is not null
