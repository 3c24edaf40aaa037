-- One row per text or title and flagged passage. Patterns find candidates, and the sentence model judges them.
{{ config(materialized='shards') }}

with candidates as materialized ({{ wording_candidates() }}),

judged as (
    select
        features.candidate_id,
        {% for question in ['is_about_hire', 'is_refused', 'is_only'] %}
            sum(weights.{{ question }}::decimal(9, 2)) > 0 as {{ question }},
        {% endfor %}
    from ({{ wording_features('candidates') }}) as features
    inner join {{ ref('wording_weights') }} as weights
        on
            features.place = weights.place
            and features.cue is not distinct from weights.cue
            and features.word is not distinct from weights.word
    group by features.candidate_id
),

verdicts as materialized (
    select
        candidates.*,
        case
            when judged.is_refused then 'refused'
            when judged.is_only and candidates.candidate in (
                select readings.candidate from {{ ref('wording_readings') }} as readings
                where readings.verdict = 'only'
            ) then 'only'
            else 'sought'
        end as verdict,
        replace(replace(candidates.words, '1/2', ''), 'ties', 'ty') as singular,
        regexp_replace({{ in_digits('singular') }}, '\b([2-6])0[ -]([1-9])\b', '\1\2', 'g') as numbered
    from candidates
    inner join judged using (candidate_id)
    where judged.is_about_hire
),

readings as (
    select
        verdicts.*,
        list_transform(regexp_extract_all(verdicts.numbered, '\d+'), lambda age: try_cast(age as smallint)) as ages,
        (ages[case when readings.max_step is null then -1 else 1 end] + readings.min_step)::integer as min_age,
        (ages[-1] + readings.max_step)::integer as max_age,
        case when readings.rule = 'minimum_age' and min_age > 25 then 'higher_minimum' else readings.rule end as rule
    from verdicts
    inner join {{ ref('wording_readings') }} as readings using (candidate, verdict)
),

kept as (
    select
        *,
        substring(original, start_offset - from_offset + 1, end_offset - start_offset) as quote
    from readings
    -- Other numbers are no worker's ages.
    where
        coalesce(min_age, 14) between 14 and 75
        and coalesce(max_age, 80) between 18 and 80
        and coalesce(min_age < max_age, true)
    -- An invitation that names older people too shuts nobody out.
    qualify not (
        rule in ('recent_graduate', 'student', 'early_career', 'young')
        and bool_or(rule = 'older_invited') over (partition by text_key, from_offset)
    )
)

-- A stretch runs up to the next sentence's first word, so it may end in that sentence's bullet.
select
    text_key,
    rule,
    quote,
    start_offset,
    end_offset,
    min_age,
    max_age,
    regexp_replace(left(original, start_offset - from_offset), '^[^\pL\pN\p{Sc}<>("“]', '')
    || quote
    || regexp_replace(substring(original, end_offset - from_offset + 1), '\s[^\pL\pN]*$', '') as sentence
from kept
