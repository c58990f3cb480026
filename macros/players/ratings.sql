{# One row for each season that has stored fits, with the xG release that they used. #}
{% macro select_fitted_seasons() -%}
    select distinct season, xg_release from {{ source('players', 'skill_evidence') }}
{%- endmacro %}

{# The first day of the two-month period of `game_date`. Walk-forward validation refits on it. #}
{% macro get_refit_date(game_date) -%}
    time_bucket(interval 2 months, {{ game_date }})
{%- endmacro %}

{# The value of the published `evidence` column for the boolean expression `is_sufficient`. #}
{% macro label_sample_size(is_sufficient) -%}
    if({{ is_sufficient }}, 'enough', 'not enough evidence')
{%- endmacro %}

{# The additive components of GAA, which are also column names of mart_player_value. #}
{% macro get_value_components() %}
    {{ return([
        'ev_offence', 'ev_defence', 'power_play', 'penalty_kill', 'finishing', 'saving',
        'penalties',
    ]) }}
{% endmacro %}

{# Pivots grouped rows of int_player_value_component to one column per component, plus totals. #}
{% macro sum_value_components() -%}
    {% for component in get_value_components() -%}
        sum(if(component = '{{ component }}', goals, null)) as {{ component }},
    {% endfor -%}
    sum(goals) as gaa,
    sum(goals - replacement_goals) as gar
{%- endmacro %}

{#
    Selects GAA, GAR and WAR with 95% intervals, from the columns `gaa` and `gar`.
    `se` is the expression for their standard error in goals, and `goals_per_win` converts to wins.
#}
{% macro select_value_intervals(se, goals_per_win) -%}
    gaa,
    gaa - 1.96 * {{ se }} as gaa_low,
    gaa + 1.96 * {{ se }} as gaa_high,
    gar,
    gar - 1.96 * {{ se }} as gar_low,
    gar + 1.96 * {{ se }} as gar_high,
    gar / {{ goals_per_win }} as war,
    (gar - 1.96 * {{ se }}) / {{ goals_per_win }} as war_low,
    (gar + 1.96 * {{ se }}) / {{ goals_per_win }} as war_high
{%- endmacro %}

{#
    The share of a stint (`start_seconds`, `duration_seconds`) that lies within `window_seconds`
    after `window_start`. It is 0 if `window_start` is null.
#}
{% macro compute_overlap_share(window_start, window_seconds) -%}
    coalesce(
        least(greatest({{ window_start }} + {{ window_seconds }} - start_seconds, 0), duration_seconds)
        / duration_seconds,
        0
    )
{%- endmacro %}
