{#
    The rows that a generic test looks at. Some models compute every n-gram when asked, in one piece and within the
    build's memory. Their tests name the model's macro as `sampled_by`, and past a million words apply it to a sample of the ads.
#}
{% macro tested_rows(model, sampled_by) %}
    {% if not sampled_by %}
        {{ return(model) }}
    {% endif %}
    {% set ads, n_parts = ref('stg_ads'), 1 %}
    {% if can_query(ads) %}
        {% set query = 'select ceil(sum(n_words) / ' ~ var('most_tested_words', 1000000) ~ ')::bigint from ' ~ ads %}
        {% set n_parts = run_query(query).rows[0][0] or 1 %}
    {% endif %}
    {% set some_ads %}
        (
            select * from {{ ads }}
            where ad_id in (select ad_id from {{ ads }} qualify row_number() over (order by ad_id) % {{ n_parts }} = 1)
        )
    {% endset %}
    {% set sample = ngrams_of(some_ads) if sampled_by == 'ngrams_of' else similarities_of(some_ads) %}
    {{ return(model if n_parts == 1 else '(select * from (' ~ sample ~ ') where ' ~ config.get('where') ~ ')') }}
{% endmacro %}
