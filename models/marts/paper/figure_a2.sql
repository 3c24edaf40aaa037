-- Figure A2: all trigrams against the first featured stereotype, one row per histogram bin.
-- Past 250,000 words it takes that many, from texts picked by their hash.
{% set stereotypes = scoring_shape().stereotypes %}

with texts as (
    select text_key, n_words from {{ ref('stg_texts') }}
    where is_english and n_words > 2
),

sampled as materialized (
    select text_key from texts
    qualify sum(n_words) over (order by text_key) - n_words < 250000
),

cosines as ({{ trigrams_of('is_first_text and text_key in (select text_key from sampled)', stereotypes) }})

select
    featured.stereotype,
    {{ bin_of(cosine_for('featured.stereotype_id', 3, stereotypes)) }} as bin,
    count(*) as n,
    (select count(*) from sampled) as n_texts,
    (select count(*) from texts) as n_all_texts
from cosines
inner join {{ ref('int_featured_stereotypes') }} as featured on featured.featured_order = 1
group by featured.stereotype, bin
