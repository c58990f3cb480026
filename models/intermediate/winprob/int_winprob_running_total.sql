-- Running totals after each attempt: the home team's xG and attempt margins, and what each goalie
-- has faced. Any goalie other than the starter counts as the backup.
{{ config(materialized='ephemeral') }}

with attempts as (
    select
        attempts.*,
        attempts.is_goal::integer as goal_count,
        attempts.is_on_goal or attempts.is_goal as is_shot,
        case
            when attempts.is_home and attempts.goalie_in_net_id is not distinct from games.away_starter_id
                then 'away_starter'
            when attempts.is_home then 'away_backup'
            when attempts.goalie_in_net_id is not distinct from games.home_starter_id then 'home_starter'
            else 'home_backup'
        end as goalie_role
    from {{ ref('int_winprob_attempt') }} as attempts
    inner join {{ ref('int_winprob_matchup') }} as games using (game_id)
)

select
    game_id,
    event_order,
    sum(point_in_time_xg) filter (where goalie_role = 'home_starter') over running as home_starter_xg,
    sum(point_in_time_xg) filter (where goalie_role = 'home_backup') over running as home_backup_xg,
    sum(point_in_time_xg) filter (where goalie_role = 'away_starter') over running as away_starter_xg,
    sum(point_in_time_xg) filter (where goalie_role = 'away_backup') over running as away_backup_xg,
    sum(goal_count) filter (where goalie_role = 'home_starter') over running as home_starter_goals,
    sum(goal_count) filter (where goalie_role = 'home_backup') over running as home_backup_goals,
    sum(goal_count) filter (where goalie_role = 'away_starter') over running as away_starter_goals,
    sum(goal_count) filter (where goalie_role = 'away_backup') over running as away_backup_goals,
    count(*) filter (where is_shot and goalie_role = 'home_starter') over running as home_starter_shots,
    count(*) filter (where is_shot and goalie_role = 'home_backup') over running as home_backup_shots,
    count(*) filter (where is_shot and goalie_role = 'away_starter') over running as away_starter_shots,
    count(*) filter (where is_shot and goalie_role = 'away_backup') over running as away_backup_shots,
    sum(side * score_weight * point_in_time_xg) over running as game_xg,
    sum(side * score_weight * is_even_strength::integer) over running as game_attempts
from attempts
window running as (partition by game_id order by event_order rows unbounded preceding)
