-- name: choices
select player_id, season, game_type from mart_skater_season
union
select player_id, season, game_type from mart_goalie_season
order by all desc;

-- name: identity
select player_id, coalesce(player_name, 'Player ' || player_id) as name, position as position_name
from dim_player;

-- name: skater
select
    player_id, season, game_type, season as row_season, team, games_played, goals, assists, points,
    shots_on_goal, ixg, goals_above_expected, toi_seconds / 60 as minutes,
    minutes < 300 as is_small, games_without_shifts > 0 as lacks_shifts
from mart_skater_season
where strength = 'all';

-- name: goalie
select
    player_id, season, game_type, season as row_season, team, games_played,
    toi_seconds / 60 as minutes, shots_against, goals_against, xga, gsax, save_pct, hd_save_pct,
    shots_against < 300 as is_small
from mart_goalie_season
where strength = 'all';

-- name: war
select player_id, season, 'regular' as game_type, war, war_low, war_high, gar, is_provisional
from mart_player_value
where war is not null;

-- name: value_percentiles
select
    player_id, season, 'regular' as game_type, metric, floor(percentile) as percentile,
    if(metric = 'war', null, value) as goals_added
from mart_player_percentile
where family = 'value'
order by list_position(
    ['war', 'ev_offence', 'ev_defence', 'power_play', 'penalty_kill', 'finishing', 'saving', 'penalties'],
    metric
);

-- name: rapm
select
    player_id, season, 'regular' as game_type, metric, metric like 'c%' as is_volume,
    if(is_volume, value, null) as attempts60,
    if(is_volume, null, value) as xg60,
    low,
    high,
    floor(percentile) as percentile
from mart_player_percentile
where family = 'rapm'
order by metric desc;

-- name: skill
select player_id, season, 'regular' as game_type, metric, value as odds_pct, low, high, floor(percentile) as percentile
from mart_player_percentile
where family = 'skill'
order by metric;

-- name: context
select
    player_id, season, game_type, context.toi_per_game, oz_start_pct, qot_xgf_pct, qoc_xgf_pct,
    qot_toi_per_game, qoc_toi_per_game, xgf_pct_rel, pdo
from mart_skater_context as context
inner join mart_skater_season using (player_id, season, game_type)
where strength = '5v5';

-- name: skater_strengths
select
    player_id, season, game_type, strength as situation, toi_seconds / 60 as minutes, goals, points,
    ixg, xgf60, xga60, minutes < 100 as is_small
from mart_skater_season
where strength in ('5v5', 'pp', 'sh')
order by strength;

-- name: goalie_strengths
select
    player_id, season, game_type, strength as situation, toi_seconds / 60 as minutes, shots_against,
    goals_against, gsax, save_pct, shots_against < 300 as is_small
from mart_goalie_season
where strength in ('5v5', 'pp', 'sh')
order by strength;

-- name: teammates
select
    player_id, season, game_type, teammate_id as teammate, toi_seconds / 60 as minutes,
    xgf_pct as together_xgf_pct, player_apart_xgf_pct, teammate_apart_xgf_pct,
    minutes < 100 as is_small
from mart_wowy
qualify row_number() over (
    partition by player_id, season, game_type order by toi_seconds desc, teammate_id asc, team asc
) <= 8
order by toi_seconds desc, teammate_id asc, team asc;

-- name: shots
select shooter_id as player_id, season, game_type, x, y, xg, is_goal
from mart_shot
where not is_blocked and not is_empty_net and shooter_position != 'G'
order by game_id, event_id;

-- name: goals_against
select goalie_id as player_id, season, game_type, x, y, xg, is_goal
from mart_shot
where is_goal and goalie_id is not null
order by game_id, event_id;

-- name: war_trend
select player_id, 'regular' as game_type, season as row_season, war, war_low as low, war_high as high
from mart_player_value
where war is not null
order by season;

-- name: skater_career
select
    player_id, game_type, season as row_season, all_strengths.team, all_strengths.games_played,
    all_strengths.toi_seconds / 60 as minutes, minutes < 300 as is_small, all_strengths.goals,
    all_strengths.assists,
    all_strengths.points, all_strengths.ixg, five_on_five.xgf_pct as xgf_pct_5v5
from mart_skater_season as all_strengths
inner join mart_skater_season as five_on_five using (player_id, season, game_type)
where all_strengths.strength = 'all' and five_on_five.strength = '5v5'
order by season;

-- name: goalie_career
select
    player_id, game_type, season as row_season, team, games_played, shots_against, save_pct, gsax,
    shots_against < 300 as is_small
from mart_goalie_season
where strength = 'all'
order by season;

-- name: skater_games
select
    player_id, season, game_type, game_id, game_date as game, opponent, toi_seconds as toi, goals,
    assists, shots_on_goal, ixg as game_ixg
from mart_skater_game
where strength = 'all'
order by game_id;

-- name: goalie_games
select
    player_id, season, game_type, game_id, game_date as game, opponent, toi_seconds as toi,
    shots_against, goals_against, gsax as game_gsax
from mart_goalie_game
where strength = 'all'
order by game_id;
