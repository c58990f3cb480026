{#
    Return (for column, against column, SQL expression) for each shot count. The expression is what
    one row of mart_shot adds to the shooting team's for column and its opponent's against column.
#}
{% macro get_shot_count_columns() %}
    {{ return([
        ('cf', 'ca', '1'),
        ('ff', 'fa', '(not is_blocked)::integer'),
        ('sf', 'sa', 'is_on_goal::integer'),
        ('gf', 'ga', 'is_goal::integer'),
        ('hdcf', 'hdca', 'is_high_danger::integer'),
        ('xgf', 'xga', 'xg'),
        ('xgf_flurry', 'xga_flurry', 'xg_flurry'),
        ('cf_adj', 'ca_adj', 'attempt_weight'),
        ('ff_adj', 'fa_adj', 'if(is_blocked, 0, attempt_weight)'),
        ('xgf_adj', 'xga_adj', 'xg * xg_weight'),
    ]) }}
{% endmacro %}

{# The count columns that are credited to every player on the ice. #}
{% macro get_on_ice_columns() %}
    {% set names = ['toi_seconds'] %}
    {% for for_column, against_column, _ in get_shot_count_columns() %}
        {% do names.extend([for_column, against_column]) %}
    {% endfor %}
    {{ return(names + ['oz_starts', 'nz_starts', 'dz_starts']) }}
{% endmacro %}

{# The subset of the on-ice count columns that mart_line and mart_wowy publish. #}
{% macro get_share_columns() %}
    {{ return(['cf', 'ca', 'gf', 'ga', 'xgf', 'xga']) }}
{% endmacro %}

{# The individual count columns that are also summed by team. #}
{% macro get_play_columns() %}
    {{ return([
        'faceoffs_won', 'faceoffs_lost', 'hits', 'hits_taken', 'blocks', 'giveaways', 'takeaways',
        'penalties_taken', 'penalties_drawn', 'penalty_minutes',
    ]) }}
{% endmacro %}

{# The individual shooting and scoring count columns. #}
{% macro get_scoring_columns() %}
    {{ return([
        'goals', 'assists', 'primary_assists', 'shots_on_goal', 'icf', 'iff', 'ihdcf', 'ixg',
        'ixg_flurry',
    ]) }}
{% endmacro %}

{# The count columns of the goalie marts. #}
{% macro get_goalie_columns() %}
    {{ return([
        'toi_seconds', 'shots_against', 'saves', 'goals_against', 'ca', 'fa', 'hd_shots_against',
        'hd_goals_against', 'xga', 'xga_flurry', 'goals', 'assists', 'penalty_minutes',
    ]) }}
{% endmacro %}

{# The count columns that are computed from xG. They are doubles, and null until a game is scored. #}
{% macro list_xg_columns() %}
    {{ return([
        'xgf', 'xga', 'xgf_flurry', 'xga_flurry', 'xgf_adj', 'xga_adj', 'ixg', 'ixg_flurry',
        'off_xgf', 'off_xga', 'goals_above_expected', 'gsax',
    ]) }}
{% endmacro %}

{# The count columns that are weighted by score and venue. They are doubles. #}
{% macro list_adjusted_columns() %}
    {{ return(['cf_adj', 'ca_adj', 'ff_adj', 'fa_adj', 'xgf_adj', 'xga_adj']) }}
{% endmacro %}

{# The SQL type of count column `name`: double if either list above declares it, else integer. #}
{% macro get_column_type(name) -%}
    {{ 'double' if name in list_xg_columns() or name in list_adjusted_columns() else 'integer' }}
{%- endmacro %}

{# Select `sum(name) as name`, cast to its declared type, for each of `names`. A sum of nulls is null. #}
{% macro sum_columns(names) -%}
    {% for name in names -%}
        sum({{ name }})::{{ get_column_type(name) }} as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{#
    Select the count columns `names` of the left-joined `table`, with 0 in place of null. A count is
    null where the SQL condition `is_available` is false, and an xG count also where `has_xg` is
    false. Adjusted counts are rounded to 4 decimals.
#}
{% macro fill_counts_if_available(table, names, is_available='true') -%}
    {% for name in names -%}
        if(
            {{ is_available }}{% if name in list_xg_columns() %} and has_xg{% endif %},
            {% if name in list_adjusted_columns() -%}
                coalesce(round({{ table }}.{{ name }}, 4), 0),
            {%- else -%}
                coalesce({{ table }}.{{ name }}, 0),
            {%- endif %}
            null
        ) as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{#
    Select the rows of `game_mart`. The xG columns among `count_columns` are set to null in all of a
    season's games for each `key` (`team` or `player_id`) that has an unscored game in that season,
    so that a season total is either complete or null.
#}
{% macro mask_unscored_seasons(game_mart, key, count_columns) -%}
    select
        games.* replace (
            {% for name in count_columns if name in list_xg_columns() -%}
                if(unscored.season is null, games.{{ name }}, null) as {{ name }}{{ ',' if not loop.last }}
            {% endfor %}
        )
    from {{ game_mart }} as games
    left join (
        select distinct season, game_type, {{ key }} from {{ game_mart }} where not has_xg
    ) as unscored using (season, game_type, {{ key }})
{%- endmacro %}

{# The final `score`, minus the one goal that is awarded to the winner of a shootout. #}
{% macro exclude_shootout_goal(score, opponent_score, last_period_type) -%}
    {{ score }} - if({{ last_period_type }} = 'SO' and {{ score }} > {{ opponent_score }}, 1, 0)
{%- endmacro %}

{#
    `total` minus `part`, two sums of xG. A null `part` counts as 0. Rounding removes the floating-point
    residue of equal sums, which would otherwise give a rate where there were no shots.
#}
{% macro subtract_xg(total, part) -%}
    round({{ total }} - coalesce({{ part }}, 0), 9)
{%- endmacro %}
