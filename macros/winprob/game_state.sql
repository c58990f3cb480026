{#
    A goalie's goals saved above expected per xG faced, shrunk toward 0 by 200 xG. `prior_saved` and
    `prior_xg` cover earlier games; `game_xg` and `game_goals` cover this game so far. Nulls count as 0.
#}
{% macro estimate_goalie_saving(prior_saved, prior_xg, game_xg, game_goals) -%}
    (coalesce({{ prior_saved }}, 0) + coalesce({{ game_xg }} - {{ game_goals }}, 0))
    / (coalesce({{ prior_xg }}, 0) + coalesce({{ game_xg }}, 0) + 200)
{%- endmacro %}

{# Seconds from `game_seconds` until a penalty's `end_seconds`, or 0 if that is past or null. #}
{% macro compute_penalty_seconds_left(end_seconds, game_seconds) -%}
    greatest({{ end_seconds }} - {{ game_seconds }}, 0)
{%- endmacro %}
