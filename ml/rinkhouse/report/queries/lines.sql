-- name: choices
select distinct season, game_type, line_type from mart_line
where toi_seconds >= 5 * 60
order by season desc, game_type desc, line_type asc;

-- name: lines
select
    season, game_type, line_type, player_ids as players, team, games_played,
    toi_seconds / 60 as minutes, minutes < 100 as is_small,
    xgf_pct, cf_pct, gf_pct, xgf60, xga60, gf, ga
from mart_line
where toi_seconds >= 5 * 60
order by toi_seconds desc, team asc, player_ids asc;
