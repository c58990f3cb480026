{{ config(materialized='by_season') }}
{% set count_columns = get_scoring_columns() + get_play_columns() + get_on_ice_columns() + [
    'off_cf', 'off_ca', 'off_gf', 'off_ga', 'off_xgf', 'off_xga',
    'points', 'primary_points', 'goals_above_expected',
] %}

with season_totals as (
    select
        season,
        game_type,
        player_id,
        strength,
        {{ count_games() }},
        {{ sum_columns(count_columns) }},
        {{ select_skater_rates(pooled=true) }}
    from ({{ mask_unscored_seasons(ref('mart_skater_game'), 'player_id', count_columns) }})
    group by season, game_type, player_id, strength
)

select
    players.*,
    season_totals.* exclude (season, game_type, player_id)
from ({{ select_player_seasons(ref('mart_skater_game')) }}) as players
inner join season_totals using (season, game_type, player_id)
order by all
