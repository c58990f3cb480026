{#
    The inputs of a partitioned model. Ephemeral models and `within_game` views are traversed:
    their SQL counts as the model's logic, and their own parents count as its inputs.
#}
{% macro get_model_inputs(node) %}
    {% set inputs = [] %}
    {# Sorted, because dbt's order of a model's sources differs between parses. #}
    {% for node_id in node.depends_on.nodes | unique | sort %}
        {% set parent = graph.nodes.get(node_id) or graph.sources[node_id] %}
        {% set kind = parent.config.get('materialized') %}
        {% set is_traversed_view = kind == 'view' and parent.config.meta.get('within_game') %}
        {% if kind == 'ephemeral' or is_traversed_view %}
            {% do inputs.extend(rinkhouse.get_model_inputs(parent)) %}
        {% endif %}
        {% if kind != 'ephemeral' %}
            {% do inputs.append({
                'relation': parent.relation_name,
                'name': parent.get('alias') or parent.name,
                'kind': 'definition' if is_traversed_view else 'raw' if parent.schema == 'raw' else kind,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(inputs | unique(attribute='relation') | list) }}
{% endmacro %}

{#
    The inputs of `node`, each with its `columns` and its `partition_expression`: the SQL that
    gives a row's value of `key`, which is empty if the input has no such column.
#}
{% macro describe_inputs(node, key) %}
    {% set inputs = rinkhouse.get_model_inputs(node) %}
    {% call statement('columns', fetch_result=true) %}
        select to_json([
            {% for input in inputs %}
                (select list(column_name) from (describe {{ input.relation }})),
            {% endfor %}
        ])
    {% endcall %}
    {% for input, columns in zip(inputs, fromjson(load_result('columns').data[0][0])) %}
        {% do input.update({
            'columns': columns,
            'partition_expression': key if key in columns else rinkhouse.get_season('game_id') if 'game_id' in columns,
        }) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}

{# The version of each partition: a hash of the model's SQL and of the input rows that it reads. #}
{% macro select_partition_versions(inputs, key) %}
    {% set logic_hash = local_md5(
        compiled_code
        ~ inputs | map(attribute='columns') | list
        ~ model.columns.values() | map(attribute='data_type') | list
    ) %}
    with input_versions (partition_id, version) as (
        select null::bigint, hash('{{ logic_hash }}')
        {% for input in inputs %}
            union all
            select partition_id, hash('{{ input.name }}', version)
            from ({{ rinkhouse.select_input_versions(input, key) }})
        {% endfor %}
    )

    select
        partition_id,
        hash(sum(version), (select sum(version) from input_versions where partition_id is null)) as version
    from input_versions
    where partition_id is not null
    group by partition_id
{% endmacro %}

{#
    One input's version by partition. A null partition_id applies to every partition.
    Partitioned inputs have stored versions and raw rows have a `revision`, so neither is hashed in full.
#}
{% macro select_input_versions(input, key) %}
    {% if input.kind == 'definition' %}
        select null as partition_id, comment as version from duckdb_views()
        where view_name = '{{ input.name }}' and database_name = current_database()
    {% elif input.kind == 'by_game' %}
        select
            {{ 'partition_id' if key == 'game_id' else rinkhouse.get_season('partition_id') }} as partition_id,
            sum(version) as version
        from build_state."{{ input.name }}" group by 1
    {% elif input.kind == 'by_season' and key == 'season' %}
        from build_state."{{ input.name }}"
    {% else %}
        select
            {{ input.partition_expression or 'null' }} as partition_id,
            sum(hash({{ 'revision' if input.kind == 'raw' else '*columns(*)' }})) as version
        from {{ input.relation }}
        group by 1
    {% endif %}
{% endmacro %}

{#
    Store the hash of a `within_game` view's SQL as its comment. DuckDB's own SQL text of a view is
    not stable: it reorders an `exclude` list each time the database is opened.
#}
{% macro store_view_hash() %}
    {% if execute %}
        comment on view {{ this }} is '{{ local_md5(model.compiled_code) }}'
    {% endif %}
{% endmacro %}
