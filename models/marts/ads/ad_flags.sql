-- One row per ad and passage of age wording, with what the review decided about it.
with flags as (
    select * from {{ ref('int_ad_flags') }}
    where rule not in (select rule from {{ ref('stg_rules') }} where is_off)
    union all by name
    select * from {{ ref('int_house_flags') }}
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
