-- name: choices
select distinct season, game_type from dim_game
order by all desc;

-- name: teams
select season, game_type, team, xgf60, xga60, xgf_pct, games_played
from mart_team_season
where strength = '5v5'
order by team;

-- name: war
select season, 'regular' as game_type, player_id as player, teams as team, war, evidence != 'enough' as is_small
from mart_player_value
where war is not null
qualify row_number() over (partition by season order by war desc, player_id asc) <= 12
order by war desc, player_id asc;

-- name: scorers
select season, game_type, player_id as player, team, goals, points
from mart_skater_season
where strength = 'all'
qualify row_number() over (partition by season, game_type order by points desc, goals desc, player_id asc) <= 10
order by points desc, goals desc, player_id asc;

-- name: ixg_leaders
select season, game_type, player_id as player, team, goals, ixg
from mart_skater_season
where strength = 'all' and ixg is not null
qualify row_number() over (partition by season, game_type order by ixg desc, player_id asc) <= 10
order by ixg desc, player_id asc;

-- name: goalies
select season, game_type, player_id as player, team, gsax, shots_against < 300 as is_small
from mart_goalie_season
where strength = 'all' and gsax is not null
qualify row_number() over (partition by season, game_type order by gsax desc, player_id asc) <= 10
order by gsax desc, player_id asc;

-- name: games
select
    season, game_type, game_id, game_date as date,
    concat_ws(
        ' ', away_team || ' ' || away_score || ' at ' || home_team || ' ' || home_score, nullif(last_period_type, 'REG')
    ) as game
from dim_game
qualify row_number() over (partition by season, game_type order by game_date desc, game_id desc) <= 8
order by game_date desc, game_id desc;

-- name: lines
select season, game_type, player_ids as players, team, toi_seconds / 60 as minutes, xgf_pct, minutes < 100 as is_small
from (
    select * from mart_line
    where line_type = 'line' and xgf_pct is not null
    qualify row_number() over (partition by season, game_type order by toi_seconds desc, player_ids asc) <= 60
)
qualify row_number() over (partition by season, game_type order by xgf_pct desc, player_ids asc) <= 7
order by xgf_pct desc, player_ids asc;

-- name: forecasts
select
    game_date as date, away_team, away_win_probability, home_team, home_win_probability,
    away_goalie_id as away_goalie, home_goalie_id as home_goalie
from mart_game_forecast
where game_date >= (select max(game_date) from dim_game)
order by game_date, game_id
limit 16;
