-- Figure A2: all trigrams against the first featured stereotype, one row per histogram bin.
-- Past 3,000 distinct texts it takes that many, picked by their hash.
{% set stereotypes = scoring_shape().stereotypes %}
{% set is_sampled %}
    is_first_text and text_key in (select text_key from {{ ref('stg_texts') }} order by text_key limit 3000)
{% endset %}

with cosines as ({{ trigrams_of(is_sampled, stereotypes) }})

select
    featured.stereotype,
    {{ bin_of(cosine_for('featured.stereotype_id', 3, stereotypes)) }} as bin,
    count(*) as n,
    (select least(count(*), 3000) from {{ ref('stg_texts') }}) as n_texts
from cosines
inner join {{ ref('int_featured_stereotypes') }} as featured on featured.featured_order = 1
group by featured.stereotype, bin
