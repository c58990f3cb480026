{#
    Fail a model that reads across partitions. Some of `partitions` are computed again in a
    different grouping (alternate games, or two seasons together), and must equal the stored rows.
#}
{% macro assert_partitions_independent(table, key, select_sql, filtered_inputs, partitions) %}
    {% set sample = partitions[1::2][:100] if key == 'game_id' else partitions[-2:] %}
    {% set columns = run_query('select column_name, column_type from (describe ' ~ table ~ ')') %}
    {% set checksums %}
        [
            count(*)::double,
            {% for name, data_type in columns %}
                {{ rinkhouse.compute_column_checksum(adapter.quote(name), data_type) }},
            {% endfor %}
        ]
    {% endset %}
    {% call statement('partition_check', fetch_result=true) %}
        {{ rinkhouse.create_input_views(filtered_inputs, sample) }}
        create or replace temp table regrouped_rows as from {{ table }} limit 0;
        insert into regrouped_rows by name ({{ select_sql }});
        select to_json(list_transform(
            list_zip(
                (select {{ checksums }} from {{ table }} where {{ key }} in ({{ sample | join(', ') }})),
                (select {{ checksums }} from regrouped_rows)
            ),
            lambda pair: abs(pair[1] - pair[2]) > 1e-6 * (1 + abs(pair[1]))
        ))
    {% endcall %}
    {% do run_query('drop table regrouped_rows') %}
    {% set names = ['the row count'] + columns.columns[0].values() | list %}
    {% set differing = [] %}
    {% for name, differs in zip(names, fromjson(load_result('partition_check').data[0][0])) if differs %}
        {% do differing.append(name) %}
    {% endfor %}
    {% if differing %}
        {{ exceptions.raise_compiler_error(
            this.identifier ~ ' reads across partitions: ' ~ differing | join(', ')
            ~ ' changed when rows were grouped differently by ' ~ key
            ~ ". Move that logic to a model with materialized='table', and join to it."
        ) }}
    {% endif %}
{% endmacro %}

{# An aggregate that ignores the order of rows and of list elements. Floats are summed, to tolerate rounding. #}
{% macro compute_column_checksum(column, data_type) -%}
    {% if data_type in ('DOUBLE', 'FLOAT') -%}
        coalesce(sum(abs({{ column }})) filter (where isfinite({{ column }})), 0)
    {%- else -%}
        coalesce(sum(hash({{ 'list_sort(' ~ column ~ ')' if data_type.endswith('[]') else column }})) % 100003, 0)
    {%- endif %}
{%- endmacro %}
