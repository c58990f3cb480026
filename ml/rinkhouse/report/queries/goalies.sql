-- name: choices
select distinct season, game_type, strength from mart_goalie_season
order by season desc, game_type desc, list_position(['all', '5v5', 'ev', 'pp', 'sh', 'en'], strength);

-- name: goalies
select
    season, game_type, strength, player_id as player, team, games_played,
    toi_seconds / 60 as minutes, shots_against < 300 as is_small, shots_against, goals_against,
    xga, gsax, gsax60, save_pct, hd_save_pct, goals_against60
from mart_goalie_season
order by toi_seconds desc, player_id asc;
