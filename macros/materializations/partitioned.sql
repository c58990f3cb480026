{#
    `by_game` and `by_season` run a plain select in batches of partitions, and only for the
    partitions whose version differs from the one stored in `build_state.<model>`.

    Each input that has the partition key is filtered to the batch, so the select must not read
    across partitions. Put such logic in a `table` model that has the key, and join to it.

    These macros also run for a user's models, so each call names the package.
#}
{% materialization by_game, adapter='duckdb' %}
    {{ return(rinkhouse.build_stale_partitions('game_id', batch_size=1500)) }}
{% endmaterialization %}

{% materialization by_season, adapter='duckdb' %}
    {{ return(rinkhouse.build_stale_partitions('season', batch_size=1)) }}
{% endmaterialization %}

{% macro build_stale_partitions(key, batch_size) %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set stored_versions = 'build_state."' ~ this.identifier ~ '"' %}
    {% set current_versions = '"' ~ this.identifier ~ '__versions"' %}
    {% set inputs = rinkhouse.describe_inputs(model, key) %}
    {% set filtered_inputs = rinkhouse.assign_input_views(inputs) %}
    {% set select_sql = rinkhouse.redirect_to_input_views(compiled_code, filtered_inputs) %}

    {{ run_hooks(pre_hooks) }}
    {% call statement('versions', fetch_result=true) %}
        create table if not exists {{ stored_versions }} (partition_id bigint, version ubigint);
        {% if existing is none or not existing.is_table or should_full_refresh() %}
            delete from {{ stored_versions }};
        {% endif %}
        {# dbt's contract check reads the views' columns before the main statement runs. #}
        {{ rinkhouse.create_input_views(filtered_inputs, ['0']) }}
        create or replace temp table {{ current_versions }} as {{ rinkhouse.select_partition_versions(inputs, key) }};
        select
            (
                select string_agg(partition_id, ',' order by partition_id)
                from {{ current_versions }} anti join {{ stored_versions }} using (partition_id, version)
            ) as stale_csv,
            (
                select count(*)
                from {{ stored_versions }} semi join {{ current_versions }} using (partition_id, version)
            ) as retained_count
    {% endcall %}
    {% set stale_csv, retained_count = load_result('versions').data[0] %}
    {% set stale_partitions = stale_csv.split(',') if stale_csv else [] %}
    {% set batches = stale_partitions | batch(batch_size) | list %}

    {% if existing is not none and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main') %}
        {% if retained_count %}
            delete from {{ table }} where {{ key }} in (
                select partition_id
                from {{ stored_versions }} anti join {{ current_versions }} using (partition_id, version)
            );
        {% else %}
            drop table if exists {{ table }};
            {{ rinkhouse.create_input_views(filtered_inputs, batches[0]) if batches }}
            {{ create_table_as(false, table, select_sql) }};
        {% endif %}
        {% for partitions in (batches if retained_count else batches[1:]) %}
            {{ rinkhouse.create_input_views(filtered_inputs, partitions) }}
            insert into {{ table }} by name ({{ select_sql }});
        {% endfor %}
        create or replace table {{ stored_versions }} as from {{ current_versions }};
        drop table {{ current_versions }};
    {% endcall %}
    {# The test suite checks the shipped models, so `rinkhouse build` skips them. #}
    {% set is_checked = var('check_partitions', true) or model.package_name != 'rinkhouse' %}
    {% if is_checked and not retained_count and stale_partitions | length > 1 %}
        {{ rinkhouse.assert_partitions_independent(table, key, select_sql, filtered_inputs, stale_partitions) }}
    {% endif %}
    {% if filtered_inputs %}
        {% call statement('drop_input_views') %}
            {% for input in filtered_inputs %}
                drop view {{ input.view }};
            {% endfor %}
        {% endcall %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmacro %}

{#
    The inputs that have the partition key, each with the temporary `view` that filters it.
    A view has its input's name, so that a qualified column such as `fct_shot.game_id` resolves.
#}
{% macro assign_input_views(inputs) %}
    {% set filtered_inputs = [] %}
    {% for input in inputs if input.partition_expression and input.relation in compiled_code %}
        {% set is_name_taken = input.name in filtered_inputs | map(attribute='name') | list %}
        {% set view_name = input.name ~ '_' ~ loop.index if is_name_taken else input.name %}
        {% do filtered_inputs.append(dict(input, view='temp.main."' ~ view_name ~ '"')) %}
    {% endfor %}
    {{ return(filtered_inputs) }}
{% endmacro %}

{% macro redirect_to_input_views(sql, filtered_inputs) %}
    {% set result = namespace(sql=sql) %}
    {% for input in filtered_inputs %}
        {% set result.sql = result.sql | replace(input.relation, input.view) %}
    {% endfor %}
    {# The newline ends a trailing comment before the caller's closing parenthesis. #}
    {{ return(result.sql ~ '\n') }}
{% endmacro %}

{# Point each input's view at the rows of `partitions`, which must be sorted. #}
{% macro create_input_views(filtered_inputs, partitions) %}
    {% for input in filtered_inputs %}
        create or replace temp view {{ input.view }} as
        from {{ input.relation }}
        {# The range condition lets DuckDB skip whole row groups and files. #}
        where {{ input.partition_expression }} between {{ partitions[0] }} and {{ partitions[-1] }}
            and {{ input.partition_expression }} in (select unnest('[{{ partitions | join(',') }}]'::bigint[]));
    {% endfor %}
{% endmacro %}
