-- One row per game and team, with whether the game has shifts and xG.
{{ config(materialized='ephemeral') }}

with unscored_games as (
    select distinct game_id
    from {{ ref('mart_shot') }}
    where xg is null and not is_blocked
)

select
    games.game_id,
    games.season,
    games.game_type,
    games.game_date,
    unnest([games.home_team, games.away_team]) as team,
    unnest([games.away_team, games.home_team]) as opponent,
    unnest([true, false]) as is_home,
    unnest([games.home_score, games.away_score]) as score,
    unnest([games.away_score, games.home_score]) as opponent_score,
    games.last_period_type,
    games.has_shifts,
    unscored_games.game_id is null as has_xg
from {{ ref('dim_game') }} as games
left join unscored_games using (game_id)
