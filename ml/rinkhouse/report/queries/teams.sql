-- name: choices
select distinct season, game_type, strength from mart_team_season
order by season desc, game_type desc, list_position(['all', '5v5', 'ev', 'pp', 'sh', 'en'], strength);

-- name: teams
select
    season, game_type, strength, team as club, games_played, games_played < 10 as is_small, wins,
    losses,
    ot_losses, points as standings_points, gf, ga, xgf, xga, xgf_pct, xgf_adj_pct, cf_pct, gf_pct,
    xgf60, xga60, goals_above_expected, gsax, pdo, pp_pct, pk_pct, faceoff_pct
from mart_team_season
order by wins desc, team asc;
