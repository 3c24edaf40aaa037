-- One row per flag_id of this run or of the one that it is compared with. Without such a run there is no row.
with passages as (
    select
        true as is_current,
        flags.flag_id,
        flags.kind,
        flags.rule,
        flags.severity,
        flags.quote,
        flags.sentence,
        ads.ad_id,
        ads.title,
        ads.employer
    from {{ ref('ad_flags') }} as flags
    inner join {{ ref('stg_ads') }} as ads using (ad_id)
    where (select is_compared from {{ ref('stg_comparison') }})
    union all by name
    select false as is_current, * from {{ ref('stg_earlier_flags') }}
),

flags as (
    select
        * exclude (is_current),
        count(distinct ad_id) filter (where is_current) over same_flag as n_ads,
        count(distinct ad_id) filter (where not is_current) over same_flag as n_earlier_ads
    from passages
    window same_flag as (partition by flag_id)
    qualify row_number() over (partition by flag_id order by is_current desc, ad_id asc, sentence asc, quote asc) = 1
)

select
    flags.flag_id,
    case when flags.n_ads = 0 then 'gone' when flags.n_earlier_ads = 0 then 'new' else 'continuing' end as change,
    review.decision,
    flags.* exclude (flag_id)
from flags
left join {{ ref('stg_review') }} as review using (flag_id)
