-- One row per ad and passage of age wording, with what the review decided about it.
with found as (
    select *, false as is_house from {{ ref('int_ad_flags') }}
    where rule not in (select rule from {{ ref('stg_rules') }} where is_off)
    union all by name
    select *, true as is_house from {{ ref('int_house_flags') }}
),

-- Of two flags that overlap, the graver stands, then the house rule's, then the longer. Ours never overlap each other.
ranked as (
    select
        *,
        bool_or(is_house) over (partition by ad_id, field) as may_overlap,
        row_number() over (
            partition by ad_id, field
            order by severity asc nulls last, is_house desc, length(quote) desc, start_offset asc, rule asc
        ) as precedence
    from found
),

flags as (
    select own.* exclude (is_house, may_overlap, precedence)
    from ranked as own
    anti join (select * from ranked where may_overlap) as other
        on
            own.ad_id = other.ad_id and own.field = other.field and own.precedence > other.precedence
            and own.start_offset < other.end_offset and own.end_offset > other.start_offset
),

-- An item's number, as in "3)", is no word of its sentence. The letter keeps Excel from reading an id as a number.
named as (
    select
        'f' || left(sha256(concat_ws(
            chr(10),
            flags.rule,
            array_to_string(regexp_extract_all(
                regexp_replace(strip_accents(lower(flags.sentence)), '^\W*\d\d?\)', ''), '\pL+|\pN+'
            ), ' '),
            -- `check` renames ads of different files that have the same id.
            coalesce('employer ' || lower(ads.employer), 'ad ' || coalesce(ads.other_columns['__own_id'], ads.ad_id))
        )), 15) as flag_id,
        flags.*
    from flags
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
)

select
    named.* exclude (flag_id),
    named.kind in ('explicit', 'coded') and coalesce(review.decision != 'dismissed', true) as counts_against,
    named.flag_id,
    review.decision,
    review.note
from named
left join {{ ref('stg_review') }} as review using (flag_id)
