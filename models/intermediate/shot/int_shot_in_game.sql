-- The features that depend on one game only: the state before each attempt, from the shooter's side.
{{ config(materialized='by_game') }}

with shots as (
    select
        plays.*,
        manpower.* exclude (game_id, event_id),
        if(plays.is_home, 1, -1) as home_sign,
        -- Mirrors the y of earlier events, so that positive is the shooter's side of the ice.
        if(plays.y < 0, -1, 1) as y_sign,
        {{ clamp_event_gap('plays.game_seconds', 'manpower.advantage_start_seconds', 300) }}
            as seconds_at_advantage,
        -- A penalty shot starts from a stoppage, so no earlier play leads into it.
        not plays.is_penalty_shot as is_open_play,
        {{ compute_bearing_from_net('plays.x', 'plays.y') }} as bearing
    from {{ ref('int_shot_sequence') }} as plays
    left join {{ ref('int_shot_manpower') }} as manpower using (game_id, event_id)
)

select
    game_id,
    event_id,
    season,
    game_type,
    game_date,
    event_order,
    team,
    shooter_id,
    if(is_home, away_goalie_id, home_goalie_id) as goalie_id,
    is_penalty_shot,
    is_goal,
    is_on_goal,
    is_on_goal or is_goal as is_on_target,
    event_type = 'blocked-shot' as is_blocked,
    x,
    y,
    {{ compute_distance_to_net('x', 'y') }} as shot_distance,
    shot_distance is not null as is_located,
    abs(bearing) as shot_angle,
    abs(y) as lateral_distance,
    abs({{ compute_bearing_from_net('x', '(y + 3.0)') }} - {{ compute_bearing_from_net('x', '(y - 3.0)') }})
    * (x < 89)::integer as visible_net_angle,
    -- Nearly every unblocked attempt with no type is a goal, so impute the mode to avoid a leak.
    if(is_blocked, null, coalesce(shot_type, 'wrist')) as shot_type,
    period,
    period_seconds,
    game_seconds,
    is_home,
    game_type = 'playoff' as is_playoff,
    if(is_home, home_skaters, away_skaters) as own_skaters,
    if(is_home, away_skaters, home_skaters) as opposing_skaters,
    own_skaters - opposing_skaters as skater_diff,
    if(is_home, away_net_empty, home_net_empty) as is_empty_net,
    if(is_home, home_net_empty, away_net_empty) as is_own_net_empty,
    {{ format_strength_state('own_skaters', 'opposing_skaters') }} as strength_state,
    {{ classify_disjoint_strength('own_skaters', 'opposing_skaters', 'home_net_empty or away_net_empty') }}
        as strength,
    is_penalty_pending,
    if(home_sign * home_advantage > 0, seconds_at_advantage, 0) as power_play_seconds,
    -- Negative after the penalty ends, since play stays in the attacking zone for a while.
    greatest(if(is_home, away_last_out, home_last_out) - game_seconds, -60)
        as power_play_seconds_left,
    if(home_sign * home_advantage < 0, seconds_at_advantage, 0) as penalty_kill_seconds,
    greatest(if(is_home, home_last_out, away_last_out) - game_seconds, -60)
        as penalty_kill_seconds_left,
    home_sign * (home_goals_before - away_goals_before) as score_diff,
    sign(score_diff)::integer as score_state,
    home_goals_before + away_goals_before as goals_before,
    prior_event_type,
    prior_is_home = is_home as is_prior_own,
    home_sign * prior_home_x as prior_x,
    home_sign * prior_home_y * y_sign as prior_y,
    {{ clamp_event_gap('game_seconds', 'prior_game_seconds', 120) }} as seconds_since_prior,
    sqrt((x::double - prior_x) ** 2 + (abs(y::double) - prior_y) ** 2) as distance_from_prior,
    distance_from_prior / seconds_since_prior as speed_from_prior,
    game_seconds - prior_game_seconds as exact_seconds_since_prior,
    second_event_type,
    second_is_home = is_home as is_second_own,
    home_sign * second_home_x as second_x,
    home_sign * second_home_y * y_sign as second_y,
    {{ clamp_event_gap('game_seconds', 'second_game_seconds', 120) }} as seconds_since_second,
    sqrt((x::double - second_x) ** 2 + (abs(y::double) - second_y) ** 2) as distance_from_second,
    distance_from_second / seconds_since_second as speed_from_second,
    game_seconds - second_game_seconds as exact_seconds_since_second,
    distance_from_prior / greatest(exact_seconds_since_prior, 0.5) as exact_speed_from_prior,
    {{ compute_distance_to_net('prior_x', 'prior_y') }} as prior_distance_to_net,
    (x::double - prior_x) / seconds_since_prior as forward_speed,
    abs(shot_angle - {{ compute_bearing_from_net('prior_x', 'prior_y') }}) as angle_change,
    angle_change / seconds_since_prior as angle_speed,
    coalesce(is_open_play and prior_actor_id = shooter_id, false) as is_prior_by_shooter,
    coalesce(is_open_play and regexp_matches(prior_reason, 'post|^hit-crossbar'), false) as is_after_iron,
    coalesce(prior_shot_type, 'not-a-shot') as prior_shot_type,
    coalesce(
        is_open_play
        and prior_event_type = 'shot-on-goal' and is_prior_own and exact_seconds_since_prior <= 3,
        false
    ) as is_rebound,
    coalesce(
        is_open_play
        and prior_event_type != 'faceoff' and prior_x <= 25 and x > 25 and exact_seconds_since_prior <= 4,
        false
    ) as is_rush,
    {{ clamp_event_gap('game_seconds', 'faceoff_game_seconds', 300) }} as seconds_since_faceoff,
    game_seconds - faceoff_game_seconds as exact_seconds_since_faceoff,
    home_sign * faceoff_home_x as faceoff_x,
    home_sign * faceoff_home_y * y_sign as faceoff_y,
    faceoff_is_home = is_home as won_faceoff,
    coalesce(is_open_play and faceoff_whistle = 'icing', false) as is_after_icing,
    {{ clamp_event_gap('game_seconds', 'if(is_home, home_attempt_seconds, away_attempt_seconds)', 120) }}
        as seconds_since_own_attempt,
    {{ clamp_event_gap('game_seconds', 'if(is_home, away_attempt_seconds, home_attempt_seconds)', 120) }}
        as seconds_since_opposing_attempt,
    game_seconds - if(is_home, home_attempt_seconds, away_attempt_seconds)
        as exact_seconds_since_own_attempt,
    {{ clamp_event_gap(
        'game_seconds', 'if(is_home, home_zone_clear_seconds, away_zone_clear_seconds)', 120
    ) }} as seconds_in_zone,
    attempts_last_15s,
    attempts_last_60s,
    attempts_since_faceoff,
    faceoff_order
from shots
order by game_id, event_order
