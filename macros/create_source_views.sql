{#
    Expose the home's Parquet files as the views that the sources name, typed by their YAML.
    A table with no file yet is empty, and a column that older files lack is null.
    The views are recreated on every run, so a home that has moved reads its own files.
    Raw views exclude the revisions that any `withdrawal.parquet` lists.
#}
{% macro create_source_views() %}
    {% if execute %}
        {% set home = env_var('RINKHOUSE_HOME', '') or target.path.rpartition('/')[0] or '.' %}
        {% set files = list_source_files(home) %}

        create schema if not exists raw;
        create schema if not exists fits;
        create schema if not exists build_state;
        {# A command that may change a table invalidates the state that `rinkhouse build` stored. #}
        {% if flags.WHICH not in ('test', 'freshness') %}
            drop table if exists build_state.last_build;
        {% endif %}

        {% for table in graph.sources.values() if table.package_name == 'rinkhouse' %}
            {% set source_name = table.schema ~ '.' ~ table.name %}
            create or replace view {{ table.relation_name }} as
            select
                {% for column in table.columns.values() -%}
                    "{{ column.name }}"::{{ column.data_type }} as "{{ column.name }}",
                {% endfor %}
            from (
                select
                    {% for column in table.columns.values() -%}
                        null as "{{ column.name }}",
                    {% endfor %}
                where false
                {% if source_name in files %}
                    union all by name
                    from {{ read_parquet_files(files[source_name]) }}
                    {% if table.schema == 'raw' and 'raw.withdrawal' in files %}
                        anti join {{ read_parquet_files(files['raw.withdrawal']) }} as withdrawals
                            using (revision)
                    {% endif %}
                {% endif %}
            );
        {% endfor %}
    {% endif %}
{% endmacro %}

{#
    The paths of each source's files, by `schema.table`. Stray files, such as `._all.parquet` or a sync
    tool's conflicted copy, are excluded. `partition_pattern` is FIT_PART_PATTERN of core/home.py.
#}
{% macro list_source_files(home) %}
    {% set partition_pattern = '(?!\\._|Copy of )(all|\\d{8}(-\\d{6}|-unplayed)?|.+-\\d+-\\d{8}|.+-[0-9a-f]{16})' %}
    {% set files_json = run_query(
        'select to_json(coalesce(list([file] || parse_path(file)[-3:] order by file), [])) from glob(['
        ~ quote_glob(home) ~ " || '/raw/[0-9]*/*.parquet', "
        ~ quote_glob(home) ~ " || '/fits/*/*.parquet'])"
    ).columns[0].values()[0] %}
    {% set files = {} %}
    {% for path, schema, directory, file_name in fromjson(files_json) %}
        {% set stem = file_name.removesuffix('.parquet') %}
        {% if schema == 'raw' and directory.isdecimal() %}
            {% do files.setdefault('raw.' ~ stem, []).append(path) %}
        {% elif schema == 'fits' and modules.re.fullmatch(partition_pattern, stem) %}
            {% do files.setdefault('fits.' ~ directory, []).append(path) %}
        {% endif %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}

{% macro read_parquet_files(paths) -%}
    read_parquet(
        [{% for path in paths %}{{ quote_glob(path) }}, {% endfor %}],
        union_by_name = true, hive_partitioning = false
    )
{%- endmacro %}

{# A SQL string literal that matches only `path` when DuckDB expands it as a glob. #}
{% macro quote_glob(path) %}
    {{ return("'" ~ modules.re.sub('([\\[*?])', '[\\1]', path) | replace("'", "''") ~ "'") }}
{% endmacro %}
