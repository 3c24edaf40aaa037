{#
    internal.build_keys says what each relation was built from: one row for itself and for each of its ancestors, with a
    digest of that ancestor's own code or content. The study's inputs are ancestors too, named input:ads and so on.
    A digest is null where it cannot be known, as for a source().
#}

{# The rows that the current model gets if it is built now. #}
{% macro lineage() %}
    with parents as (select unnest({{ parent_names(model) }}::varchar[]) as relation)

    select distinct coalesce(known.ancestor, parents.relation) as ancestor, known.digest
    from parents
    left join internal.build_keys as known using (relation)
    union
    select {{ literal(relation_name(model)) }}, {{ own_digest() }}
    {% if model.name == 'load_study' %}
        union
        select ancestor, digest from internal.build_keys where starts_with(relation, 'input:')
    {% endif %}
    {% if flags.EMPTY and model.resource_type == 'model' and model.fqn[1] not in ['load', 'staging'] %}
        union
        select '--empty', ''
    {% endif %}
{% endmacro %}


{# A model with `meta.inputs` descends from those inputs alone, and not from the whole study. #}
{% macro parent_names(node) %}
    {% set names = [] %}
    {% for id in node.depends_on.get('nodes', []) %}
        {% set parent = graph.nodes.get(id) %}
        {% if not parent %}
            {% do names.append(id) %}
        {% elif parent.config.materialized == 'ephemeral' %}
            {% do names.extend(parent_names(parent)) %}
        {% elif parent.name == 'load_study' and 'inputs' in node.config.meta %}
            {% for input in node.config.meta.inputs %}{% do names.append('input:' ~ input) %}{% endfor %}
        {% else %}
            {% do names.append(relation_name(parent)) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro own_digest() %}
    {% if model.resource_type == 'seed' %}
        (select md5(coalesce(string_agg(seed::varchar, '' order by seed::varchar), '')) from {{ this }} as seed)
    {% elif model.config.materialized == 'incremental' %}
        null
    {% else %}
        {# The study's path is no part of a key, so a study can be moved. #}
        {% set code = model.compiled_code | replace("'study': '" ~ var('study', '') ~ "'", '') %}
        md5(
            '{{ local_md5(code ~ tojson(post_hooks)) }}'
            {% if model.language == 'python' %}|| digest_of_imports({{ literal(model.raw_code) }}){% endif %}
        )
    {% endif %}
{% endmacro %}


{# The post-hook of every model and seed. #}
{% macro record_build() %}
    {% if execute %}
        {% set name = literal(relation_name(model)) %}
        {% if model.name == 'load_study' %}
            delete from internal.build_keys where starts_with(relation, 'input:');
            insert into internal.build_keys select 'input:' || input, 'input:' || input, key from {{ this }};
        {% endif %}
        delete from internal.build_keys where relation = {{ name }};
        insert into internal.build_keys select {{ name }}, * from ({{ lineage() }});
        {{ record_ownership() }}
    {% endif %}
{% endmacro %}


{# The relations with an ancestor that has changed or gone since they were built. #}
{% macro outdated_relations() %}
    select distinct built.relation
    from internal.build_keys as built
    anti join (select * from internal.build_keys where relation = ancestor) as newest using (ancestor, digest)
    where built.digest is not null
{% endmacro %}
