-- Each team's result, standings points and special-teams counts per game, by the league's rules.
{{ config(materialized='ephemeral') }}

with overtime_events as (
    select
        *,
        -- The team with a pending delayed penalty, until the next faceoff.
        last_value(
            case event_type
                when 'delayed-penalty' then if(is_home, 'home', 'away')
                when 'faceoff' then 'neither'
            end ignore nulls
        ) over (partition by game_id order by event_order) as delayed_penalty_side,
        -- Before 2019-20 the feed has no delayed-penalty events, only a penalty in the goal's second.
        bool_or(event_type = 'penalty') over (partition by game_id, game_seconds, is_home)
            as has_penalty_call
    from {{ ref('fct_event') }}
    where period > 3 and not is_shootout
),

-- A team that concedes in overtime with its goalie pulled forfeits the overtime-loss point, unless the
-- goalie left during a delayed penalty against the scoring team.
forfeits as (
    select distinct
        game_id,
        not is_home as is_home
    from overtime_events
    where
        is_goal
        and if(is_home, away_net_empty, home_net_empty)
        and delayed_penalty_side is distinct from if(is_home, 'home', 'away')
        and not has_penalty_call
),

goals as (
    select
        game_id,
        is_home,
        -- The league still counts a power-play goal when a goalie has been pulled.
        count_if(
            not is_penalty_shot
            and if(is_home, 1, -1) * (
                home_skaters - home_net_empty::integer - away_skaters + away_net_empty::integer
            ) > 0
        ) as pp_goals
    from {{ ref('fct_event') }}
    where is_goal and not is_shootout
    group by game_id, is_home
),

penalties as (
    select
        game_id,
        is_home,
        count(*) as times_shorthanded
    from {{ ref('int_power_play') }}
    group by game_id, is_home
)

select
    team_games.*,
    if(team_games.score > team_games.opponent_score, 1, 0) as wins,
    if(
        team_games.game_type = 'regular'
        and team_games.score < team_games.opponent_score
        and team_games.last_period_type in ('OT', 'SO')
        and forfeits.game_id is null,
        1, 0
    ) as ot_losses,
    if(team_games.score < team_games.opponent_score, 1 - ot_losses, 0) as losses,
    if(team_games.game_type = 'regular', 2 * wins + ot_losses, null) as points,
    coalesce(team_goals.pp_goals, 0)::integer as pp_goals,
    coalesce(opponent_penalties.times_shorthanded, 0)::integer as pp_opportunities,
    coalesce(opponent_goals.pp_goals, 0)::integer as pp_goals_against,
    coalesce(team_penalties.times_shorthanded, 0)::integer as times_shorthanded
from {{ ref('int_team_game') }} as team_games
left join forfeits
    on team_games.game_id = forfeits.game_id and team_games.is_home = forfeits.is_home
left join goals as team_goals
    on team_games.game_id = team_goals.game_id and team_games.is_home = team_goals.is_home
left join goals as opponent_goals
    on team_games.game_id = opponent_goals.game_id and team_games.is_home != opponent_goals.is_home
left join penalties as team_penalties
    on team_games.game_id = team_penalties.game_id and team_games.is_home = team_penalties.is_home
left join penalties as opponent_penalties
    on team_games.game_id = opponent_penalties.game_id and team_games.is_home != opponent_penalties.is_home
