-- One row per text and quality that it has a cue for, with the likeliest cue's log odds and its sentence.
{{ config(materialized='shards') }}

-- With a space after each word, a quote of this many tokens on each side of its cue is seldom too long to show.
{% set reach_tokens = 28 %}

with cues as ({{ cue_log_odds(ref('stg_texts'), ref('stg_demand_weights')) }}),

likeliest as (
    select text_key, label, max({ 'log_odds': log_odds, 'earliness': -position }) as cue
    from cues
    group by text_key, label
),

placed as (
    select
        text_key,
        start_offsets,
        found.label,
        found.cue.log_odds,
        -found.cue.earliness as position,
        list_position(sentences, sentences[position]) as first_position,
        coalesce(list_position(sentences, sentences[position] + 1), len(sentences) + 1) as next_position
    from (
        select text_key, sentences, start_offsets, unnest(found) as found
        from {{ ref('stg_texts') }}
        inner join (
            select text_key, list(struct_pack(label, cue)) as found from likeliest group by text_key
        ) using (text_key)
    )
)

-- `to_offset` is null where the sentence runs to the end of the text.
select
    text_key,
    label as stereotype,
    log_odds,
    start_offsets[position] as cue_offset,
    start_offsets[greatest(first_position, position - {{ reach_tokens }})] as from_offset,
    start_offsets[least(next_position, position + {{ reach_tokens }})] as to_offset
from placed
