{{ config(materialized='by_season') }}
{% set count_columns = get_goalie_columns() + ['gsax'] %}

with season_totals as (
    select
        season,
        game_type,
        player_id,
        strength,
        {{ count_games() }},
        {{ sum_columns(count_columns) }},
        {{ select_goalie_rates(pooled=true) }}
    from ({{ mask_unscored_seasons(ref('mart_goalie_game'), 'player_id', count_columns) }})
    group by season, game_type, player_id, strength
)

select
    players.*,
    season_totals.* exclude (season, game_type, player_id)
from ({{ select_player_seasons(ref('mart_goalie_game')) }}) as players
inner join season_totals using (season, game_type, player_id)
order by all
