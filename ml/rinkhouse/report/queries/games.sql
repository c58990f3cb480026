-- name: choices
select distinct season, game_type from mart_team_game
order by all desc;

-- name: games
select
    season, game_type, game_id, game_date as date,
    concat_ws(
        ' ', opponent || ' ' || opponent_score || ' at ' || team || ' ' || score, nullif(last_period_type, 'REG')
    ) as game,
    xga as away_xg, xgf as home_xg, xgf_pct as home_xgf_pct, sa as away_shots, sf as home_shots
from mart_team_game
where is_home and strength = 'all'
order by game_id desc;
