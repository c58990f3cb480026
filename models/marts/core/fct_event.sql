{{ config(materialized='by_game') }}

select
    events.game_id,
    events.event_id,
    games.season,
    games.game_type,
    games.game_date,
    events.event_order,
    events.period,
    events.period_type,
    events.period_seconds,
    events.game_seconds,
    events.event_type,
    case events.is_home when true then games.home_team when false then games.away_team end as team,
    events.is_home,
    events.is_attempt,
    events.event_type = 'goal' as is_goal,
    -- The box score does not count a goal without a shot type, such as an own goal, as a shot on goal.
    -- Before 2022-23 that applied only to empty-net goals.
    events.event_type = 'shot-on-goal' or is_goal and (
        events.shot_type is not null
        or games.season < 20222023 and events.goalie_in_net_id is not null
    ) as is_on_goal,
    events.is_penalty_shot,
    events.is_shootout,
    events.is_carried_over,
    events.x,
    events.y,
    events.recorded_x,
    events.recorded_y,
    events.zone,
    events.shot_type,
    events.reason,
    events.secondary_reason,
    events.shooter_id,
    events.goalie_in_net_id,
    events.assist1_id,
    events.assist2_id,
    events.blocker_id,
    events.faceoff_winner_id,
    events.faceoff_loser_id,
    events.hitter_id,
    events.hittee_id,
    events.player_id,
    events.penalized_id,
    events.drawn_by_id,
    events.served_by_id,
    events.penalty_type,
    events.penalty_name,
    events.penalty_minutes,
    events.home_goals_before,
    events.away_goals_before,
    events.home_skaters,
    events.away_skaters,
    events.home_net_empty,
    events.away_net_empty,
    events.situation_code,
    events.strength_source,
    events.home_goalie_id,
    events.away_goalie_id,
    events.stint_number,
    -- On a penalty shot, the shooter is the only skater on the ice.
    if(
        events.is_penalty_shot and games.has_shifts,
        list_filter([events.shooter_id], lambda id: id is not null and events.is_home),
        events.home_skater_ids
    ) as home_skater_ids,
    if(
        events.is_penalty_shot and games.has_shifts,
        list_filter([events.shooter_id], lambda id: id is not null and not events.is_home),
        events.away_skater_ids
    ) as away_skater_ids
from {{ ref('int_event_lineup') }} as events
left join {{ ref('dim_game') }} as games using (game_id)
order by events.game_id, events.event_order
