-- Events in chronological order, with the score before each. No column depends on a later second.
{{ config(materialized='ephemeral') }}

with events as (
    select * from {{ ref('int_event_parsed') }}
),

stoppages as (
    select
        game_id,
        period,
        period_seconds,
        min(sort_order) as first_stoppage_order,
        min(sort_order) filter (where event_type = 'faceoff') as first_faceoff_order,
        min(sort_order) filter (where penalty_type = 'PS') as penalty_shot_call_order
    from events
    where
        event_type in ('stoppage', 'penalty', 'faceoff', 'period-end', 'game-end')
        and period_seconds > 0
    group by game_id, period, period_seconds
),

with_sort_order as (
    select
        events.*,
        coalesce(
            (events.is_attempt or events.event_type = 'failed-shot-attempt')
            and not events.is_shootout
            and (
                events.sort_order > stoppages.penalty_shot_call_order
                -- The feed may give the last event of overtime the shootout's situation code.
                or events.situation_code in ('0101', '1010') and events.event_type != 'blocked-shot'
            ),
            false
        ) as is_penalty_shot,
        -- An attempt sorts before any stoppage in the same second. This applies to all attempts,
        -- because reordering only goals would leak the outcome.
        if(
            events.is_attempt and not is_penalty_shot,
            least(events.sort_order, stoppages.first_stoppage_order::bigint - 1),
            events.sort_order
        ) as adjusted_sort_order,
        coalesce(
            events.period_seconds = 0 or adjusted_sort_order >= stoppages.first_faceoff_order, false
        ) as is_after_change,
        events.event_type = 'goal' and not events.is_shootout as is_counted_goal
    from events
    left join stoppages using (game_id, period, period_seconds)
),

-- Sort time grows with row width, so the windows share one ordering and select few columns.
ordered as (
    select
        game_id,
        event_id,
        is_penalty_shot,
        is_after_change,
        (row_number() over prior_events)::integer as event_order,
        sort_order < lag(sort_order) over prior_events as is_out_of_order,
        situation_code != lag(situation_code) over prior_events as has_code_changed,
        (count(*) filter (where is_counted_goal and is_home) over prior_events)::integer
            as home_goals_before,
        last_value(if(is_home, null, goalie_in_net_id) ignore nulls) over prior_events
            as home_goalie_last_seen,
        (count(*) filter (where is_counted_goal and not is_home) over prior_events)::integer
            as away_goals_before,
        last_value(if(not is_home, null, goalie_in_net_id) ignore nulls) over prior_events
            as away_goalie_last_seen
    from with_sort_order
    window prior_events as (
        partition by game_id order by period, period_seconds, adjusted_sort_order, sort_order, event_id
        rows between unbounded preceding and 1 preceding
    )
),

opening_faceoffs as (
    select
        game_id,
        min(sort_order) as sort_order
    from events
    where event_type = 'faceoff' and game_seconds = 0
    group by game_id
)

select
    events.*,
    ordered.* exclude (game_id, event_id),
    -- A resumed game lists the suspended game's goals before its opening faceoff.
    events.is_attempt
    and events.game_seconds = 0
    and not events.has_invalid_clock
    and coalesce(events.sort_order < opening_faceoffs.sort_order, true) as is_carried_over
from events
left join ordered using (game_id, event_id)
left join opening_faceoffs using (game_id)
