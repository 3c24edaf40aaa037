{#
    What the sentence model sees of each candidate: one row per feature, named as in the seed wording_weights.

    This is the model of macros/demands/cues.sql with the whole candidate as its cue, so a trigger that no label holds is
    still judged by the words around it. A word counts as its stem, as its class and as a pair with the next, and so do
    some marks and each end of the sentence. A class holds the plurals of its words.
    `candidates` is a relation like wording_candidates(), with a `candidate_id` and a `cue`.
#}
{% macro wording_features(candidates) %}
    {% set token = literal("[a-z]+|\\d+|[,:;?$£%(/']") %}
    {% set breaks = "('|', ',', ';', ':', '(', 'but', 'so')" %}

    with places as (
        select place, is_shared, unnest(generate_series(first_step, last_step)) as step
        from (
            values
            ('previous', false, -1, -1),
            ('next', false, 1, 1),
            ('inside', false, 0, 0),
            ('around', false, -12, 12),
            ('previous', true, -1, -1),
            ('next', true, 1, 1),
            ('before', true, -4, -1),
            ('after', true, 1, 4),
            ('earlier', true, -12, -1),
            ('later', true, 1, 12),
            ('clause_before', true, -12, -1),
            ('clause_after', true, 1, 12),
            ('around', true, -24, 24)
        ) as spans (place, is_shared, first_step, last_step)
    ),

    sides as (
        select
            candidate_id,
            cue,
            ['|'] || regexp_extract_all(words_before, {{ token }}) as earlier,
            regexp_extract_all(words, {{ token }}) as inside,
            regexp_extract_all(words_after, {{ token }}) || ['|'] as later,
            list_position(list_transform(list_reverse(earlier), lambda word: word in {{ breaks }}), true) as n_before,
            list_position(list_transform(later, lambda word: word in {{ breaks }}), true) as n_after
        from {{ candidates }}
    ),

    tokens as (
        select
            candidate_id,
            cue,
            unnest(earlier || inside || later) as token,
            unnest(earlier[2:] || inside || later) as next_token,
            unnest(range(-len(earlier), 0) || repeat([0], len(inside)) || range(1, len(later) + 1)) as step,
            n_before,
            n_after
        from sides
    ),

    words as (
        select
            candidate_id,
            cue,
            step,
            -n_before < step and step < n_after as is_in_clause,
            -- The ages themselves say much: 18 to 65 is a service's range, and 25 to 35 an employer's.
            not regexp_matches(token, '\w') or (step = 0 and length(token) = 2) as is_whole,
            unnest([
                if(is_whole, token, {{ stem('token') }}),
                class,
                left(token, 6) || ' ' || left(next_token, 6)
            ]) as word
        from tokens
        left join (
            select class, unnest(string_split(words, ' ')) as member from {{ ref('wording_classes') }}
        ) as classes on rtrim(tokens.token, 's') = rtrim(classes.member, 's')
    )

    select candidate_id, case when not is_shared then cue end as cue, place, word
    from words
    inner join places using (step)
    where word is not null and (is_in_clause or not starts_with(place, 'clause'))

    union all

    select candidate_id, cue, unnest(['cue', 'word']) as place, unnest([null, candidate]) as word
    from {{ candidates }}
{% endmacro %}
