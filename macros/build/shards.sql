{# A per-text model's table, computed shard by shard and only for new texts. See python/agelens/build/shards.py. #}
{% materialization shards, adapter='duckdb' %}
    {% if flags.EMPTY %}
        {{ return(materialization_table_duckdb()) }}
    {% endif %}

    {% set parents = [] %}
    {% for id in model.depends_on.nodes %}
        {% set parent = graph.nodes.get(id) or graph.sources[id] %}
        {% do parents.append(parent.schema ~ '.' ~ (parent.alias or parent.identifier)) %}
    {% endfor %}
    {# A text's result is kept under everything that it descends from, but for the other ads. #}
    {% set key_query %}
        select md5(version() || string_agg(coalesce(digest, '{{ invocation_id }}'), '' order by ancestor, digest))
        from ({{ lineage() }})
        where ancestor != 'input:ads'
    {% endset %}
    {% set shape = scoring_shape() if config.meta_get('holds_cosines') else none %}
    {% set must_run = start_job() %}
    {% if must_run %}
        {% set key = run_query(key_query).rows[0][0] %}
        {% call statement('main', language='python', auto_begin=false) -%}
from agelens.build.shards import build_in_shards, shards_folder

dbtObj = lambda load: None
materialize = lambda result, connection: None

def model(dbt, session):
    build_in_shards(
        session,
        relation={{ tojson(make_intermediate_relation(this).render()) }},
        sql={{ tojson(compiled_code | replace('"' ~ this.database ~ '".', '')) }},
        parents={{ tojson(parents) }},
        folder=shards_folder(session) / "{{ model.name }}" / "{{ key }}",
        cosines_per_word={{ (shape.sizes | length) * (shape.stereotypes | length) * (shape.embeddings | length) if shape else 1 }},
        is_fresh={{ should_full_refresh() }},
    )
        {%- endcall %}
    {% endif %}
    {{ return(finish_job(must_run)) }}
{% endmaterialization %}
