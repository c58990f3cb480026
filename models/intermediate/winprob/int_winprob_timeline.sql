-- Events and whole minutes in one sequence, numbered by `moment`. Each row has the event_order of
-- the latest attempt and penalty-box change. Signed columns are positive for the home team.
-- Shifts are not read, because a shift reconstructed from events depends on later events.
{{ config(materialized='ephemeral') }}

with events as (
    select
        *,
        if(is_home, 1, -1) as side
    from {{ ref('fct_event') }}
    where not (is_shootout and (is_attempt or event_type = 'failed-shot-attempt'))
),

moments as (
    select
        game_id,
        event_id,
        event_order,
        game_seconds,
        event_type,
        if(is_goal and is_home is not null, side, 0) as goal_side,
        home_net_empty::integer - away_net_empty::integer as empty_net_side_before,
        if(is_penalty_shot, side, 0) as penalty_shot_side_before,
        if(penalty_type = 'PS', -side, 0) as penalty_shot_side,
        home_goalie_id,
        away_goalie_id
    from events
    union all by name
    select
        game_id,
        unnest(range(0, if(is_played, 3600, 1), 60)) as game_seconds,
        0 as goal_side,
        0 as penalty_shot_side_before,
        0 as penalty_shot_side
    from {{ ref('int_winprob_matchup') }}
)

select
    moments.* exclude (home_goalie_id, away_goalie_id),
    row_number() over running as moment,
    sum(moments.goal_side) over running as lead,
    coalesce(if(box.is_home, 1, -1) * box.power_plays_given, 0) as event_calls,
    sum(event_calls) over running as game_calls,
    last_value(if(moments.goal_side = 0, moments.empty_net_side_before, 0) ignore nulls) over running
        as empty_net_side,
    last_value(moments.home_goalie_id ignore nulls) over running as home_goalie_id,
    last_value(moments.away_goalie_id ignore nulls) over running as away_goalie_id,
    last_value(attempts.event_order ignore nulls) over prior_moments as attempt_order_before,
    last_value(attempts.event_order ignore nulls) over running as attempt_order,
    last_value(box.event_order ignore nulls) over prior_moments as box_order_before,
    last_value(box.event_order ignore nulls) over running as box_order
from moments
left join {{ ref('int_winprob_attempt') }} as attempts using (game_id, event_order)
left join {{ ref('int_penalty_box') }} as box using (game_id, event_order)
window
    -- A whole-minute row sorts before the events of the same second.
    in_order as (
        partition by moments.game_id
        order by moments.game_seconds, moments.event_order nulls first
    ),
    running as (in_order rows unbounded preceding),
    prior_moments as (in_order rows between unbounded preceding and 1 preceding)
