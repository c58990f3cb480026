-- name: choices
select distinct season, game_type, strength from mart_skater_season
order by season desc, game_type desc, list_position(['all', '5v5', 'ev', 'pp', 'sh', 'en'], strength);

-- name: skaters
select
    season, game_type, strength, player_id as player, team, position,
    if(position = 'D', 'D', 'F') as role, games_played, toi_seconds / 60 as minutes,
    minutes < 100 as is_small, games_without_shifts > 0 as lacks_shifts,
    goals, assists, points, primary_points, shots_on_goal, shooting_pct, ixg, goals_above_expected,
    goals60, points60, primary_points60, icf60, ixg60,
    xgf_pct, xgf_adj_pct, xgf_pct_rel, cf_pct, gf_pct, xgf60, xga60, pdo, oz_start_pct,
    hits, blocks, takeaways, giveaways, penalties_drawn, penalties_taken, faceoff_pct
from mart_skater_season
order by toi_seconds desc, player_id asc;
