-- One row per n-gram in an ad, whether or not its words have vectors.
{{ config(meta={'store': 'view'}) }}

{% for size in scoring_shape().sizes %}
    {{ 'union all' if not loop.first }}
    select
        windows.ad_id,
        {{ size }} as ngram_size,
        windows.position,
        {{ ngram_text(size) }} as ngram
    from (
        select
            ad_id,
            generate_subscripts(word_ids, 1) as position,
            {{ window_columns(size) }}
        from {{ ref('stg_ads') }}
    ) as windows
    {{ join_tokens(size) }}
{% endfor %}
