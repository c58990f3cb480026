-- Each team's skater count, without an extra attacker, at the start of each event, from three sources:
-- the situation code, the shifts and the penalties. Each strength_by_* column is 10 * home + away, or
-- null unless both counts are between 3 and 5.
{{ config(materialized='ephemeral') }}

with events as not materialized (
    select
        *,
        -- A faceoff is in the stint that starts at its second, and a shot in the stint that ends there.
        game_seconds - if(is_after_change, 0, 1) as lineup_second,
        if(period > 3, {{ get_overtime_skaters('game_id', 'game_type') }}, 5) as full_strength
    from {{ ref('int_event') }}
),

stints as not materialized (
    select * from {{ ref('fct_stint') }}
),

-- ASOF joins sort their whole input, so this CTE selects few columns.
event_context as (
    select
        events.game_id,
        events.event_id,
        if(events.game_seconds <= stints.end_seconds, stints.stint_number, null) as stint_number,
        coalesce(events.game_seconds in (
            box.home_last_out, box.home_next_to_last_out,
            box.away_last_out, box.away_next_to_last_out
        ), false) as is_penalty_expiring,
        if(box.home_last_out > events.game_seconds, 1, 0)
        + if(box.home_next_to_last_out > events.game_seconds, 1, 0) as home_penalty_count,
        if(box.away_last_out > events.game_seconds, 1, 0)
        + if(box.away_next_to_last_out > events.game_seconds, 1, 0) as away_penalty_count
    from events
    asof left join stints
        on
            events.game_id = stints.game_id
            and events.period = stints.period
            and events.lineup_second >= stints.start_seconds
    asof left join {{ ref('int_penalty_box') }} as box
        on events.game_id = box.game_id and events.event_order > box.event_order
    where not events.is_shootout and not events.is_penalty_shot and events.is_carried_over is not true
)

select
    events.*,
    event_context.stint_number,
    event_context.is_penalty_expiring,
    -- The digits of situation_code are: away goalie, away skaters, home skaters, home goalie.
    stints.home_goalie_id as home_goalie_by_shifts,
    stints.home_net_empty as home_empty_by_shifts,
    events.situation_code[4] = '0' as home_empty_by_code,
    stints.home_skaters - stints.home_net_empty::integer as home_skaters_by_shifts,
    try_cast(events.situation_code[3] as integer) - home_empty_by_code::integer as home_skaters_by_code,
    case
        when events.full_strength = 5 then 5 - event_context.home_penalty_count
        when event_context.home_penalty_count + event_context.away_penalty_count = 0 then events.full_strength
        -- In overtime the home team keeps 3 skaters, and gains one per extra away penalty.
        else 3 + greatest(event_context.away_penalty_count - event_context.home_penalty_count, 0)
    end as home_skaters_by_penalties,
    stints.away_goalie_id as away_goalie_by_shifts,
    stints.away_net_empty as away_empty_by_shifts,
    events.situation_code[1] = '0' as away_empty_by_code,
    stints.away_skaters - stints.away_net_empty::integer as away_skaters_by_shifts,
    try_cast(events.situation_code[2] as integer) - away_empty_by_code::integer as away_skaters_by_code,
    case
        when events.full_strength = 5 then 5 - event_context.away_penalty_count
        when event_context.home_penalty_count + event_context.away_penalty_count = 0 then events.full_strength
        -- In overtime the away team keeps 3 skaters, and gains one per extra home penalty.
        else 3 + greatest(event_context.home_penalty_count - event_context.away_penalty_count, 0)
    end as away_skaters_by_penalties,
    {{ encode_strength('home_skaters_by_code', 'away_skaters_by_code') }} as strength_by_code,
    {{ encode_strength('home_skaters_by_shifts', 'away_skaters_by_shifts') }} as strength_by_shifts,
    {{ encode_strength('home_skaters_by_penalties', 'away_skaters_by_penalties') }} as strength_by_penalties
from events
left join event_context using (game_id, event_id)
left join stints using (game_id, stint_number)
