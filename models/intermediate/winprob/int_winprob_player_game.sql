-- Each dressed player's totals in a game, from which later games' features are computed.
{{ config(materialized='by_game') }}

with attempts as (
    select * from {{ ref('int_winprob_attempt') }}
),

starters as (
    select
        game_id,
        arg_min(home_goalie_id, event_order) as home_starter_id,
        arg_min(away_goalie_id, event_order) as away_starter_id
    from {{ ref('fct_event') }}
    group by game_id
),

shooting as (
    select
        game_id,
        shooter_id as player_id,
        count(*) filter (where is_goal) as goals,
        count(*) filter (where is_on_goal) as shots_on_goal,
        sum(point_in_time_xg * score_weight) as adjusted_xg
    from attempts
    group by game_id, shooter_id
),

passing as (
    select
        game_id,
        assist1_id as player_id,
        count(*) as primary_assists
    from attempts
    where is_goal
    group by game_id, assist1_id
),

goaltending as (
    select
        game_id,
        goalie_in_net_id as player_id,
        count(*) filter (where is_goal or is_on_goal) as shots_faced,
        count(*) filter (where is_goal) as goals_against,
        sum(point_in_time_xg) as xg_faced
    from attempts
    group by game_id, goalie_in_net_id
),

on_ice as (
    select
        game_id,
        player_id,
        sum(signed_weight) as home_attempt_margin
    from (
        select
            game_id,
            side * score_weight as signed_weight,
            unnest(home_skater_ids || away_skater_ids) as player_id
        from attempts
        where is_even_strength
    )
    group by game_id, player_id
)

select
    dressed.game_id,
    dressed.player_id,
    dressed.is_home,
    coalesce(
        dressed.player_id = if(dressed.is_home, starters.home_starter_id, starters.away_starter_id),
        false
    ) as is_starter,
    is_starter or dressed.position is not distinct from 'G' as is_goalie,
    dressed.position is not distinct from 'D' as is_defender,
    coalesce(shooting.goals, 0) as goals,
    coalesce(shooting.shots_on_goal, 0) as shots_on_goal,
    round(coalesce(shooting.adjusted_xg, 0), 6) as adjusted_xg,
    coalesce(passing.primary_assists, 0) as primary_assists,
    coalesce(goaltending.shots_faced, 0) as shots_faced,
    coalesce(goaltending.goals_against, 0) as goals_against,
    round(coalesce(goaltending.xg_faced, 0), 6) as xg_faced,
    round(if(dressed.is_home, 1, -1) * on_ice.home_attempt_margin, 6) as attempt_margin
from {{ ref('int_game_player') }} as dressed
inner join starters using (game_id)
left join shooting using (game_id, player_id)
left join passing using (game_id, player_id)
left join goaltending using (game_id, player_id)
left join on_ice using (game_id, player_id)
