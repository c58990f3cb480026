{#
    A predicate for the games whose rows have changed since this test last passed. Only
    `rinkhouse build` records that, and only for `by_game` models. Otherwise it is `true`.
#}
{% macro filter_untested_games(game_id='game_id') -%}
    {% set parent_ids = model.depends_on.nodes if execute else [] %}
    {% set by_game_names = [] %}
    {% for node_id in parent_ids if node_id in graph.nodes and graph.nodes[node_id].config.materialized == 'by_game' %}
        {% do by_game_names.append(graph.nodes[node_id].alias) %}
    {% endfor %}
    {% if var('skip_tested_games', false) and by_game_names and by_game_names | length == parent_ids | length -%}
        {{ game_id }} in (
            {% for name in by_game_names %}
                select partition_id from (
                    from build_state."{{ name }}"
                    except
                    select partition_id, version from build_state.tested_partition where model_name = '{{ name }}'
                )
                {{ 'union' if not loop.last }}
            {% endfor %}
        )
    {%- else -%}
        true
    {%- endif %}
{%- endmacro %}
