{#
    The rows that a generic test looks at. A test tagged whole_corpus computes every trigram again, in one piece and
    within the build's memory, so past a million words it says that it looks at none.
#}
{% macro tested_rows(model) %}
    {% if execute and flags.WHICH in ['build', 'test'] and 'whole_corpus' in config.get('tags', []) %}
        {% if run_query('select sum(n_words) from internal.stg_ads').rows[0][0] > 1000000 %}
            {{ log('This test is not applied: the ads have more than a million words.', info=true) }}
            {{ return('(select * from ' ~ model ~ ' limit 0)') }}
        {% endif %}
    {% endif %}
    {{ return(model) }}
{% endmacro %}
