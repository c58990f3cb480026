-- name: choices
select game_id, season from dim_game
order by game_id;

-- name: game
select
    game_id, game_date as date, venue as arena, game_type as stage, home_team, away_team,
    home_score,
    away_score, coalesce(home_team_name, home_team) as home_name,
    coalesce(away_team_name, away_team) as away_name, last_period_type as ending, has_shifts
from dim_game;

-- name: teams
select
    game_id, team, all_strengths.gf, all_strengths.xgf, five_on_five.xgf as xgf_5v5,
    all_strengths.sf, all_strengths.cf, all_strengths.hdcf,
    all_strengths.pp_goals || '/' || all_strengths.pp_opportunities as power_plays,
    all_strengths.faceoff_pct
from mart_team_game as all_strengths
inner join mart_team_game as five_on_five using (game_id, team)
where all_strengths.strength = 'all' and five_on_five.strength = '5v5'
order by game_id, all_strengths.is_home;

-- Goals and penalties get two points, the probability before and after, to draw a vertical jump.
-- name: win_probability
with pulls as (
    select decisions.game_id, plays.event_id, any_value(decisions.team) as pulled_by
    from mart_goalie_decision as decisions
    asof join (
        select game_id, game_seconds, min(event_id) as event_id from fct_event_win_probability
        group by all
    ) as plays
        on decisions.game_id = plays.game_id and decisions.actual_pull_seconds <= plays.game_seconds
    group by all
),

plays as (
    select
        *,
        event_type in ('goal', 'penalty') as is_jump,
        case
            when event_type = 'goal' then if(is_home, 'home', 'away')
            when pulled_by is not null then 'pulled'
        end as mark
    from fct_event_win_probability
    left join pulls using (game_id, event_id)
    where event_type in ('goal', 'penalty', 'faceoff', 'period-end', 'game-end') or mark is not null
)

select
    game_id, game_seconds as time,
    if(is_after, home_win_probability, home_win_probability_before) as home_win_curve,
    if(is_after, mark, null) as side,
    if(side is null, null, if(side = 'pulled', pulled_by || ' pull', team)) as mark
from plays
inner join (values (false), (true)) as moments (is_after) on is_after or is_jump
order by game_id, event_order, is_after;

-- Each team's line starts at the opening faceoff and runs to the end of the game.
-- name: cumulative_xg
select
    game_id, team, game_seconds as time, shooter_id as shooter, is_goal::integer as is_goal,
    sum(xg) over (partition by game_id, team order by game_seconds, event_id) as cumulative_xg
from (
    select game_id, event_id, team, is_home, game_seconds, shooter_id, is_goal, xg
    from mart_shot
    where xg is not null
    union all by name
    select
        game_id, unnest([0, 1e9]) as event_id, team, is_home,
        unnest([0, length_seconds]) as game_seconds, 0 as xg
    from mart_team_game
    inner join dim_game using (game_id)
    where strength = 'all' and has_xg
)
order by game_id asc, is_home desc, game_seconds asc, event_id asc;

-- name: shots
select
    game_id, if(is_home, 'home', 'away') as side, game_seconds as time, shooter_id as shooter, x, y,
    xg, is_goal::integer as is_goal
from mart_shot
where not is_blocked
order by game_id, game_seconds, event_id;

-- name: goals
select
    game_id, shots.game_seconds as time, shots.team, shots.shooter_id as scorer,
    list_filter([assist1_id, assist2_id], lambda id: id is not null) as assisted_by,
    away_goals_before + (not shots.is_home)::integer || '–' || home_goals_before + shots.is_home::integer
        as score,
    case
        when shots.is_penalty_shot then 'Penalty shot'
        when is_empty_net then 'Empty net'
        else strength_state
    end as manpower,
    xg
from mart_shot as shots
inner join fct_event using (game_id, event_id)
where shots.is_goal
order by game_id, event_order;

-- name: pulls
select
    game_id, game_seconds as time, team, -score_diff as behind, best_pull_seconds,
    actual_pull_seconds, difference as gain, advice
from mart_goalie_decision
where moment = 'trailing_late'
order by game_id, game_seconds, team;

-- name: goalie_changes
select
    game_id, game_seconds as time, team, moment, starter_id as starter, starter_win_probability,
    backup_id as backup, backup_win_probability, advice
from mart_goalie_decision
where moment != 'trailing_late' and is_starter_in
order by game_id, game_seconds, team;

-- name: goalies
select
    game_id,
    player_id as player,
    team,
    toi_seconds as toi,
    shots_against,
    goals_against,
    xga as game_xga,
    gsax as game_gsax
from mart_goalie_game
where strength = 'all'
order by game_id asc, is_home asc, toi_seconds desc;

-- name: skaters
select
    game_id, all_strengths.is_home::integer as is_home, player_id as player,
    all_strengths.toi_seconds as toi, all_strengths.goals,
    all_strengths.assists, all_strengths.shots_on_goal, all_strengths.ixg as game_ixg,
    five_on_five.xgf_pct as game_xgf_pct
from mart_skater_game as all_strengths
inner join mart_skater_game as five_on_five using (game_id, player_id)
where all_strengths.strength = 'all' and five_on_five.strength = '5v5'
order by game_id asc, all_strengths.points desc, all_strengths.toi_seconds desc, player_id asc;

-- name: quality_issues
select game_id, severity, detail from mart_data_quality
where severity != 'mended'
order by game_id, fault;
