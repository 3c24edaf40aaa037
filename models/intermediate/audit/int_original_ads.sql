-- One row per repost, with the ad at which its chain of reposts starts.
-- Each round doubles how far back an ad points, so the longest chain takes a few rounds.
with recursive chains (ad_id, original_id) using key (ad_id) as (  -- noqa: PRS
    select ad_id, repost_of from {{ ref('int_reposts') }}
    union all
    select chains.ad_id, known.original_id
    from chains
    inner join recurring.chains as known on chains.original_id = known.ad_id
)

select * from chains
