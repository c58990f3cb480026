-- For each attempt, when the current manpower advantage began and when each team's penalties end.
{{ config(materialized='ephemeral') }}

with events as (
    select
        game_id,
        event_id,
        event_order,
        game_seconds,
        is_attempt,
        home_skaters - home_net_empty::integer as home_strength,
        away_skaters - away_net_empty::integer as away_strength,
        home_strength - away_strength as home_advantage,
        home_advantage is distinct from lag(home_advantage) over game_events as has_advantage_changed
    from {{ ref('fct_event') }}
    where
        not is_shootout
        and not is_penalty_shot
        and not is_carried_over
        and {{ is_on_puck() }}
    window game_events as (partition by game_id order by event_order)
),

attempts as (
    select
        *,
        max(if(has_advantage_changed, game_seconds, null)) over (
            partition by game_id order by event_order rows unbounded preceding
        ) as advantage_start_seconds
    from events
    qualify is_attempt
)

select
    attempts.game_id,
    attempts.event_id,
    attempts.home_advantage,
    attempts.advantage_start_seconds,
    penalties.home_last_out,
    penalties.away_last_out
from attempts
asof left join {{ ref('int_penalty_box') }} as penalties
    on attempts.game_id = penalties.game_id and attempts.event_order > penalties.event_order
