{{ config(materialized='by_season') }}
{% set count_columns = get_on_ice_columns() + get_play_columns() + ['goals_above_expected', 'gsax'] %}

select
    season,
    game_type,
    team,
    strength,
    {{ count_games() }},
    {{ sum_columns(['wins', 'losses', 'ot_losses', 'points']) }},
    {{ compute_percentage('points', '2', pooled=true) }} as points_pct,
    {{ sum_columns(['pp_goals', 'pp_opportunities', 'pp_goals_against', 'times_shorthanded']) }},
    {{ sum_columns(count_columns) }},
    {{ select_team_rates(pooled=true) }}
from ({{ mask_unscored_seasons(ref('mart_team_game'), 'team', count_columns) }})
group by season, game_type, team, strength
order by season, game_type, team, strength
