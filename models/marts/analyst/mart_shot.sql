{{ config(materialized='by_game') }}

with attempts as (
    select
        *,
        event_type = 'blocked-shot' as is_blocked,
        if(is_home, away_goalie_id, home_goalie_id) as goalie_id,
        if(is_home, 1, -1) * (home_goals_before - away_goals_before) as score_diff,
        {{ classify_side_strength('is_home') }} as specific_strength,
        -- 3 in the low slot, 2 in the rest of the home-plate area out to the tops of the circles, 1 in
        -- the rest of the offensive zone.
        case
            when x between 69 and 89 and abs(y) <= 9 then 3
            when x between 54 and 89 and abs(y) <= least(22, 9 + (89 - x) * 13 / 20) then 2
            when x > 25 then 1
            else 0
        end as location_danger
    from {{ ref('fct_event') }}
    where is_attempt and not is_shootout and is_home is not null
),

players as (
    select * from {{ ref('int_game_player') }}
)

select
    attempts.game_id,
    attempts.event_id,
    attempts.season,
    attempts.game_type,
    attempts.game_date,
    attempts.period,
    attempts.game_seconds,
    attempts.team,
    if(attempts.is_home, games.away_team, games.home_team) as opponent,
    attempts.is_home,
    attempts.shooter_id,
    shooters.player_name as shooter_name,
    shooters.position as shooter_position,
    attempts.goalie_id,
    goalies.player_name as goalie_name,
    replace(attempts.specific_strength, '5v5', 'ev') as strength,
    {{ format_strength_state(
        'if(attempts.is_home, attempts.home_skaters, attempts.away_skaters)',
        'if(attempts.is_home, attempts.away_skaters, attempts.home_skaters)'
    ) }} as strength_state,
    attempts.specific_strength = '5v5' as is_5v5,
    attempts.score_diff,
    attempts.x,
    attempts.y,
    shots.shot_distance::double as shot_distance,
    shots.shot_angle::double as shot_angle,
    attempts.shot_type,
    coalesce(shots.is_rebound, false) as is_rebound,
    coalesce(shots.is_rush, false) as is_rush,
    attempts.location_danger
    + if(shots.is_rebound or shots.is_rush, 1, 0)
    - attempts.is_blocked::integer >= 3 as is_high_danger,
    attempts.is_penalty_shot,
    if(attempts.is_home, attempts.away_net_empty, attempts.home_net_empty) as is_empty_net,
    attempts.is_blocked,
    attempts.is_on_goal,
    attempts.is_goal,
    -- A goal carried over from a suspended game has 0 xG, because null means not yet scored.
    if(attempts.is_carried_over, 0, scores.xg)::double as xg,
    if(attempts.is_carried_over, 0, scores.xg_flurry)::double as xg_flurry,
    if(is_5v5, weights.attempt_weight, 1) as attempt_weight,
    if(is_5v5, weights.xg_weight, 1) as xg_weight
from attempts
inner join {{ ref('dim_game') }} as games on attempts.game_id = games.game_id
inner join {{ ref('score_venue_weight') }} as weights
    on
        attempts.is_home = weights.is_home
        and least(greatest(attempts.score_diff, -3), 3) = weights.score_diff
left join {{ ref('fct_shot') }} as shots
    on attempts.game_id = shots.game_id and attempts.event_id = shots.event_id
left join {{ ref('fct_shot_xg') }} as scores
    on attempts.game_id = scores.game_id and attempts.event_id = scores.event_id
left join players as shooters
    on attempts.game_id = shooters.game_id and attempts.shooter_id = shooters.player_id
left join players as goalies
    on attempts.game_id = goalies.game_id and attempts.goalie_id = goalies.player_id
order by attempts.game_id, attempts.event_order
