{# The columns word_1 ... word_n: one row for each place in a list of word ids, null past its end. #}
{% macro window_columns(size) -%}
    {% for place in range(1, size + 1) -%}
        unnest(word_ids[{{ place }}:]) as word_{{ place }}{{ ', ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The same, with `place`, which counts on from each window to the next. `number` must tell the texts apart. #}
{% macro sliding_window_columns(size, number) -%}
    ({{ number }}::bigint << 32) + generate_subscripts(word_ids, 1) as place, {{ window_columns(size) }}
{%- endmacro %}


{# Two word ids as one number, whichever comes first. #}
{% macro pair_key(first, second) -%}
    ((least(word_{{ first }}, word_{{ second }})::bigint << 32) | greatest(word_{{ first }}, word_{{ second }}))
{%- endmacro %}


{#
    The fast path. With a unit stereotype vector s,

        cos(w1 + w2 + w3, s) = (w1.s + w2.s + w3.s) / sqrt(sum of wi.wj over all i and j)

    so no vector is ever summed, and each distinct pair of words is multiplied once for every size and stereotype.

    `windows` has word_1 ... word_n. The result has those that may be scored, and adds cosine_<size>_<stereotype id>
    times `unit`, which is null where a word has no vector or the words' vectors cancel.

    `are_sliding` says that the windows are from sliding_window_columns. Then word_1 takes every word, and only its pairs
    are looked up: the other pairs are word_1's in the windows that follow.
#}
{% macro window_cosines(windows, embedding, sizes, stereotypes, are_sliding=false, unit=1) %}
    {% set longest = sizes | max %}
    {% set pairs = [] %}
    {% for second in range(2, longest + 1) %}
        {% for first in range(1, second) %}{% do pairs.append([first, second]) %}{% endfor %}
    {% endfor %}
    {% set looked_up = pairs | selectattr(0, 'eq', 1) | list if are_sliding else pairs %}
    with words as materialized (
        select
            word_id,
            vector,
            squared_length,
            {% for id in stereotypes %}projections[{{ id }}]::double as projection_{{ id }}{{ ', ' if not loop.last }}{% endfor %}
        from {{ ref('int_scoring_words') }}
        where embedding_id = {{ embedding.id }}
            {# A few ads have a small part of a large collection's words. #}
            {% if are_sliding %}and word_id in (select distinct word_1 from {{ windows }}){% endif %}
    ),

    scorable as materialized (
        select * from {{ windows }}
        where word_1 in (select word_id from words)
            {% if sizes | min > 1 %}and word_2 in (select word_id from words){% endif %}
    )
    {%- if pairs %},

    word_pairs as materialized (
        {% for first, second in looked_up %}
            {{ 'union' if not loop.first }}
            select distinct {{ pair_key(first, second) }} as pair_key from scorable
        {% endfor %}
    ),

    {# A join would copy two vectors for each pair. Picking them from one list by number takes half the time. #}
    numbered as materialized (select word_id, row_number() over (order by word_id) as number from words),

    {# Materialized, so that no join can be planned after the list and copy all of it for each row. #}
    numbered_pairs as materialized (
        select word_pairs.pair_key, one.number as one, other.number as other
        from word_pairs
        inner join numbered as one on (word_pairs.pair_key >> 32)::integer = one.word_id
        inner join numbered as other on (word_pairs.pair_key & 4294967295)::integer = other.word_id
    ),

    {# The list stands first, because the right side of a cross join is copied for each chunk of the left. #}
    products as materialized (
        select pair_key, list_inner_product(vectors[one], vectors[other]) as product
        from (select list(vector order by number) as vectors from words inner join numbered using (word_id))
        cross join numbered_pairs
    )
    {%- endif %},

    {# A window that is not scorable is missing here, but a window that would need it holds a word without a vector. #}
    paired as (
        select
            scorable.*
            {% for first, second in pairs %},
                {% if [first, second] in looked_up %}
                    pair_{{ first }}_{{ second }}.product
                {% else %}
                    lead(pair_1_{{ second - first + 1 }}.product, {{ first - 1 }}) over (order by place)
                {% endif %} as product_{{ first }}_{{ second }}
            {% endfor %}
        from scorable
        {% for first, second in looked_up %}
            left join products as pair_{{ first }}_{{ second }}
                on {{ pair_key(first, second) }} = pair_{{ first }}_{{ second }}.pair_key
        {% endfor %}
    )

    select
        windows.*,
        {% for size in sizes %}
            ({% for place in range(1, size + 1) %}{{ ' + ' if not loop.first }}at_{{ place }}.squared_length{% endfor %})
                as squares_{{ size }},
            squares_{{ size }}
            {%- for first, second in pairs if second <= size %} + 2 * product_{{ first }}_{{ second }}{% endfor %}
                as squared_length_{{ size }},
            {# What is left of vectors that cancel is rounding error, and its cosine would be noise or NaN. #}
            sqrt(case when squared_length_{{ size }} > 1e-5 * squares_{{ size }} then squared_length_{{ size }} end)
                as length_{{ size }},
            {{ unit }} / length_{{ size }} as scale_{{ size }},
            {% for id in stereotypes %}
                ({% for place in range(1, size + 1) %}{{ ' + ' if not loop.first }}at_{{ place }}.projection_{{ id }}{% endfor %})
                * scale_{{ size }} as cosine_{{ size }}_{{ id }}{{ ',' if not loop.last }}
            {% endfor %}{{ ',' if not loop.last }}
        {% endfor %}
    from paired as windows
    {% for place in range(1, longest + 1) %}
        left join words as at_{{ place }} on windows.word_{{ place }} = at_{{ place }}.word_id
    {% endfor %}
{% endmacro %}


{# One stereotype's cosine out of the wide columns, held to the range that rounding can overstep. #}
{% macro cosine_for(stereotype_id, size, stereotypes) -%}
    {% set chosen -%}
        case {{ stereotype_id }}{% for id in stereotypes %} when {{ id }} then cosine_{{ size }}_{{ id }}{% endfor %} end
    {%- endset %}
    {{ clamped(chosen) }}::float
{%- endmacro %}


{# Only for a cosine that is known: LEAST and GREATEST pass over a null. #}
{% macro clamped(cosine) -%}
    greatest(least({{ cosine }}, 1), -1)
{%- endmacro %}
