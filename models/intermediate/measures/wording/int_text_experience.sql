-- One row per text that mentions experience, coded by its strongest mention.
{{ config(materialized='shards') }}
{% set rules = experience_rules() %}

with clauses as materialized ({{ experience_mentions(rules) }}),

mentions as materialized (
    select
        * exclude (passage),
        regexp_matches(passage, 'year|yr|month|mth|mos?\b') as has_unit,
        if(has_unit, {{ in_digits('clauses.passage') }}, null) as in_digits,
        coalesce({{ experience_rewritten('in_digits', rules.digits) }}, clauses.passage) as passage
    from clauses
),

amounts as ({{ experience_amounts(rules, 'mentions') }}),

-- What follows the next mention in a clause is about that one.
cued as materialized (
    select
        *,
        split_part(passage, '@', 1) || '@' || split_part(split_part(passage, '@', 2), 'experienc', 1) as own_words,
        {{ experience_matches(rules, 'preferred', 'own_words') }} as is_preferred,
        if(is_preferred, passage || '¶' || next_words, null) as with_next
    from mentions
),

senses as materialized (
    select
        text_key,
        mention_offset,
        start_offset,
        end_offset,
        case
            when {{ experience_matches(rules, 'refusal') }} then 'refusal'
            when {{ experience_matches(rules, 'waiver') }} then 'waiver'
            when {{ experience_matches(rules, 'offered') }} then 'other_sense'
            when if({{ experience_matches(rules, 'work') }}, false, {{ experience_matches(rules, 'other_sense') }})
                then 'other_sense'
            when
                if(
                    {{ experience_matches(rules, 'named_waiver', 'own_words') }},
                    not {{ experience_matches(rules, 'kept') }},
                    false
                )
                then 'named_waiver'
            when is_preferred
                then if({{ experience_matches(rules, 'trains', 'with_next') }}, 'named_waiver', 'preferred')
            when {{ experience_matches(rules, 'heading', 'own_words') }} then 'heading'
            when {{ experience_matches(rules, 'required', 'own_words') }} then 'required'
            else 'wanted'
        end as sense
    from cued
),

readings as (
    select
        senses.*,
        amounts.top_years,
        -- "Those with under 2 years need not apply" sets a floor.
        coalesce(amounts.is_ceiling and senses.sense != 'refusal', false) as is_cap,
        case
            when amounts.second_years is not null then least(amounts.first_years, amounts.second_years)
            when not is_cap then amounts.first_years
        end as min_years,
        if(amounts.second_years is not null or is_cap, amounts.top_years, null) as max_years,
        case
            when amounts.top_years is not null and senses.sense != 'preferred' then 1
            when senses.sense in ('refusal', 'required') then 2
            when senses.sense = 'waiver' then 3
            when amounts.top_years is not null then 4
            when senses.sense = 'wanted' then 5
            when senses.sense = 'named_waiver' then 6
            when senses.sense in ('preferred', 'heading') then 7
            else 8
        end as strength
    from senses
    left join amounts
        on
            senses.text_key = amounts.text_key
            and senses.mention_offset = amounts.mention_offset
            and senses.sense in ('refusal', 'required', 'wanted', 'preferred', 'heading')
),

-- Unless a waiver is the strongest mention, the largest amount decides, even one that is only preferred.
deciding as (
    select *
    from (
        select
            *,
            min(strength) over (partition by text_key) = 3 as is_waived,
            max(min_years) over (partition by text_key) as highest_floor
        from readings
    )
    qualify row_number() over (
        partition by text_key
        order by
            if(is_waived, null, top_years) desc nulls last, strength asc, is_cap desc, min_years desc nulls last,
            max_years asc nulls last, mention_offset asc
    ) = 1
)

select
    deciding.text_key,
    case
        when deciding.top_years > 2 then 'high'
        when deciding.top_years is not null then 'low'
        when deciding.sense in ('waiver', 'named_waiver') then 'none'
        when deciding.sense = 'other_sense' then 'not_work'
        else 'unspecified'
    end as requirement,
    coalesce(deciding.min_years, if(deciding.is_cap, deciding.highest_floor, null)) as min_years,
    deciding.max_years,
    substring(texts.text, deciding.start_offset + 1, deciding.end_offset - deciding.start_offset) as quote,
    deciding.start_offset::integer as start_offset,
    deciding.end_offset::integer as end_offset
from {{ ref('stg_texts') }} as texts
inner join deciding on texts.text_key = deciding.text_key
