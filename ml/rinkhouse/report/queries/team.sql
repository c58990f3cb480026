-- name: choices
select distinct team, season, game_type from mart_team_season
order by team asc, season desc, game_type desc;

-- name: name
select team, season, coalesce(max(team_name), team) as team_name
from (
    select
        season,
        unnest([home_team, away_team]) as team,
        unnest([home_team_name, away_team_name]) as team_name
    from dim_game
)
group by team, season;

-- name: record
select
    team, season, game_type, all_strengths.wins, all_strengths.losses, all_strengths.ot_losses,
    all_strengths.points as standings_points, all_strengths.gf, all_strengths.ga,
    five_on_five.xgf_pct as xgf_pct_5v5, all_strengths.pp_pct,
    all_strengths.pk_pct, all_strengths.goals_above_expected, all_strengths.gsax,
    all_strengths.games_played < 10 as is_small
from mart_team_season as all_strengths
inner join mart_team_season as five_on_five using (team, season, game_type)
where all_strengths.strength = 'all' and five_on_five.strength = '5v5';

-- name: talent
select team, season, 'regular' as game_type, gaa, gaa_low, gaa_high, goal_difference, war
from mart_team_talent;

-- name: value_components
select team, season, 'regular' as game_type, metric, goals_added
from mart_team_talent
unpivot (goals_added for metric in (
    ev_offence, ev_defence, power_play, penalty_kill, finishing, saving, penalties
));

-- name: form
select team, season, game_type, game_number, game_date as date, games, xgf_pct, gf_pct
from mart_team_form
qualify games >= least(5, max(games) over (partition by team, season, game_type))
order by game_number;

-- name: shots_for
select team, season, game_type, x, y, excess_ff60 as excess
from mart_team_shot_map
where side = 'for' and abs(excess_ff60) >= 0.002;

-- name: shots_against
select team, season, game_type, x, y, excess_ff60 as excess
from mart_team_shot_map
where side = 'against' and abs(excess_ff60) >= 0.002;

-- name: lines
select
    team, season, game_type, line_type, player_ids as players, toi_seconds / 60 as minutes, xgf_pct,
    gf, ga, minutes < 100 as is_small
from mart_line
qualify row_number() over (
    partition by team, season, game_type, line_type order by toi_seconds desc, player_ids asc
) <= 8
order by toi_seconds desc, player_ids asc;

-- name: skaters
select
    unnest(string_split(all_strengths.team, ', ')) as team, season, game_type, player_id as player,
    all_strengths.position, all_strengths.team as teams, all_strengths.games_played,
    all_strengths.toi_seconds / 60 as minutes,
    all_strengths.goals, all_strengths.assists, all_strengths.points, all_strengths.ixg,
    five_on_five.xgf_pct as xgf_pct_5v5,
    minutes < 100 as is_small
from mart_skater_season as all_strengths
inner join mart_skater_season as five_on_five using (player_id, season, game_type)
where all_strengths.strength = 'all' and five_on_five.strength = '5v5'
order by all_strengths.toi_seconds desc, player_id asc;

-- name: goalies
select
    unnest(string_split(team, ', ')) as team, season, game_type, player_id as player, team as teams,
    games_played, shots_against, save_pct, gsax, shots_against < 300 as is_small
from mart_goalie_season
where strength = 'all'
order by toi_seconds desc, player_id asc;

-- name: war
select
    unnest(string_split(teams, ', ')) as team, season, 'regular' as game_type, player_id as player, war,
    evidence != 'enough' as is_small
from mart_player_value
where war is not null
order by war desc, player_id asc;

-- name: games
select
    team, season, game_type, game_id, game_date as game, opponent,
    if(is_home, 'home', 'away') as venue,
    concat_ws(' ', if(wins = 1, 'W', 'L'), score || '–' || opponent_score, nullif(last_period_type, 'REG'))
        as result,
    xgf, xga, xgf_pct
from mart_team_game
where strength = 'all'
order by game_id desc;
