{#
    The sentence model. A cue is a word that may signal a label, such as "lift". Its log odds are the sum of its own weight
    and those of the words around it in its sentence. `agelens learn` makes its features with these same macros.
#}

{# Words are known by their first six letters, and all numbers are alike. #}
{% macro stem(token) -%}
    case when {{ token }} < 'a' then '0' else left({{ token }}, 6) end
{%- endmacro %}


{# One row per place that a weight can name, and step from the cue. A shared weight serves every cue of its label. #}
{% macro context_places() %}
    select place, is_shared, unnest(steps)::tinyint as step
    from (
        values
        ('previous', false, [-1]),
        ('next', false, [1]),
        ('near', false, [-3, -2, -1, 1, 2, 3]),
        ('before', true, [-3, -2, -1]),
        ('after', true, [1, 2, 3]),
        ('earlier', true, [-10, -9, -8, -7, -6, -5, -4, -3, -2, -1]),
        ('around', true, {{ context_steps() }})
    ) as places (place, is_shared, steps)
{% endmacro %}


{# One row per cue in a text and step from it. `neighbour_id` is the token there, or null outside the cue's sentence.
   `cues` is a relation with `token_id` and `cue_id`. #}
{% macro cue_contexts(texts, cues) %}
    select
        text_key,
        position,
        cue_id,
        unnest({{ context_steps() }}::tinyint[]) as step,
        unnest([
            {% for step in context_steps() %}
                case
                    when position + {{ step }} > 0 and sentences[position + {{ step }}] = sentence
                        then token_ids[position + {{ step }}]
                end,
            {% endfor %}
        ]) as neighbour_id
    from (
        select
            text_key,
            token_ids,
            sentences,
            unnest(token_ids) as token_id,
            unnest(sentences) as sentence,
            generate_subscripts(token_ids, 1)::integer as position
        from {{ texts }}
    )
    inner join {{ cues }} using (token_id)
{% endmacro %}


{# One row per cue in a text: its `label`, its `position` among the tokens, and its `log_odds`.
   `weights` is a relation with `label`, `cue`, `place`, `word` and `weight`. #}
{% macro cue_log_odds(texts, weights) %}
    with vocabulary as (select token_id, token, {{ stem('token') }} as stem from {{ ref('stg_vocabulary') }}),

    -- Thousandths add up to the same sum in any order.
    whole_weights as (select * replace (round(weight * 1000)::integer as weight) from {{ weights }}),

    cues as materialized (
        select
            row_number() over (order by own.label, vocabulary.token_id)::integer as cue_id,
            dense_rank() over (order by own.label)::integer as label_id,
            dense_rank() over (order by own.label, own.cue)::integer as stem_cue_id,
            vocabulary.token_id,
            own.label,
            own.cue,
            own.weight + coalesce(exact.weight, 0) as weight
        from vocabulary
        inner join whole_weights as own on own.place = 'cue' and vocabulary.stem = own.cue
        left join whole_weights as exact
            on exact.place = 'word' and own.label = exact.label and vocabulary.token = exact.word
    ),

    stems as materialized (
        select token_id as neighbour_id, stem, dense_rank() over (order by stem)::integer as stem_id
        from vocabulary
        where stem in (select word from whole_weights)
    ),

    step_weights as materialized (
        select whole_weights.*, places.is_shared, places.step, numbered.stem_id
        from whole_weights
        inner join ({{ context_places() }}) as places using (place)
        inner join (select distinct stem, stem_id from stems) as numbered on whole_weights.word = numbered.stem
    ),

    own_weights as (
        select stem_cue_id, step, stem_id, sum(weight)::integer as weight
        from step_weights
        inner join (select distinct label, cue, stem_cue_id from cues) using (label, cue)
        group by all
    ),

    shared_weights as (
        select label_id, step, stem_id, sum(weight)::integer as weight
        from step_weights
        inner join (select distinct label, label_id from cues) using (label)
        where is_shared
        group by all
    ),

    summed as (
        select text_key, position, cue_id, sum(coalesce(own.weight, 0) + coalesce(shared.weight, 0)) as weight
        from ({{ cue_contexts(texts, 'cues') }})
        inner join (select cue_id, label_id, stem_cue_id from cues) using (cue_id)
        left join stems using (neighbour_id)
        left join own_weights as own using (stem_cue_id, step, stem_id)
        left join shared_weights as shared using (label_id, step, stem_id)
        group by text_key, position, cue_id
    )

    select summed.text_key, cues.label, summed.position, (cues.weight + summed.weight) / 1000 as log_odds
    from summed
    inner join cues using (cue_id)
{% endmacro %}
