{# What each relation was built from, and each input of the study: name -> [key, definition]. #}
{% macro stored_keys() %}
    {% set stored = {} %}
    {% for name, key, definition in run_query('select relation, key, definition from internal.build_keys').rows %}
        {% do stored.update({name: [key, definition]}) %}
    {% endfor %}
    {{ return(stored) }}
{% endmacro %}


{% macro record_key(relation, key, definition='') %}
    insert or replace into internal.build_keys
    values ({{ literal(relation_name(relation)) }}, '{{ key }}', '{{ definition }}')
    {% if relation.identifier == 'load_study' and key %}
        union all
        select 'input:' || input, key, '' from internal.load_study
    {% endif %}
{% endmacro %}


{#
    The key that a node would have if everything were built now: a digest of its file and of its parents' keys.
    From load_study it takes only the code and the inputs listed in its `meta.inputs`. `keys` remembers the answers.
#}
{% macro node_key(node, stored, keys, ignoring=none) %}
    {% if node.unique_id not in keys %}
        {% set parts = [node.checksum.checksum] %}
        {% for parent in node.depends_on.get('nodes', []) | sort if parent in graph.nodes %}
            {% if graph.nodes[parent].name == 'load_study' %}
                {% for name in stored | sort if name.startswith('input:') and name[6:] != ignoring %}
                    {% if name[6:] in ['code'] + node.config.meta.get('inputs', [name[6:]]) %}
                        {% do parts.append(stored[name][0]) %}
                    {% endif %}
                {% endfor %}
            {% else %}
                {% do parts.append(node_key(graph.nodes[parent], stored, keys, ignoring)) %}
            {% endif %}
        {% endfor %}
        {% do keys.update({node.unique_id: parts[0] if parts | length == 1 else local_md5(parts | join)}) %}
    {% endif %}
    {{ return(keys[node.unique_id]) }}
{% endmacro %}


{% macro require_current_parents(node, stored, keys) %}
    {% for id in node.depends_on.nodes if id in keys and graph.nodes[id].config.materialized in ['cached', 'seed'] %}
        {% if stored.get(relation_name(graph.nodes[id]), [none])[0] != keys[id] %}
            {{ exceptions.raise_compiler_error(
                'InputError: ' ~ node.name ~ ' needs ' ~ graph.nodes[id].name
                ~ ', which is missing or out of date. Select +' ~ node.name ~ ' to build both.'
            ) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro relation_name(relation) %}
    {{ return(relation.schema ~ '.' ~ (relation.alias if relation is mapping and relation.get('alias') else relation.identifier)) }}
{% endmacro %}
