-- The home team's attack direction at each event: 1 toward +x, else -1.
--
-- It is a weighted vote of the stated defending side, the previous period, the zone codes and the
-- attempt locations. To avoid target leakage, only the current and earlier events vote, and an
-- attempt's vote does not depend on its outcome. No single source outweighs two others, except that
-- location votes accumulate.
{{ config(materialized='ephemeral') }}
{% set weights = {'stated_side': 8, 'previous_period': 7, 'zones': 6, 'per_location': 4} %}

with votes as (
    select
        game_id,
        event_id,
        event_order,
        period,
        is_shootout,
        case is_home when true then 1 when false then -1 end * nullif(sign(recorded_x), 0)
            as direction_if_attacking,
        case home_defending_side when 'left' then 1 when 'right' then -1 end as stated_vote,
        direction_if_attacking * case team_zone_code when 'O' then 1 when 'D' then -1 end as zone_vote,
        if(is_attempt and abs(recorded_x) > 25, direction_if_attacking, null) as location_vote,
        -- Incorrect zone codes are nearly always D, so an attempt coded O is reliable evidence.
        if(location_vote = zone_vote, zone_vote, null) as offensive_zone_vote
    from {{ ref('int_event_order') }}
),

-- Teams change ends between periods. Only a period's last 9 located attempts vote, because ends can
-- also change within a period.
previous_periods as (
    select
        game_id,
        period + 1 as period,
        list_sum(arg_max(location_vote, event_order, 9)) as location_vote_sum,
        if(abs(location_vote_sum) >= 2, -sign(location_vote_sum), 0) as previous_period_vote
    from votes
    where location_vote is not null
    group by votes.game_id, votes.period
),

with_end_changes as (
    select
        *,
        last_value(stated_vote ignore nulls) over prior_events as previous_stated_vote,
        stated_vote != previous_stated_vote as is_stated_change,
        offensive_zone_vote != last_value(offensive_zone_vote ignore nulls) over prior_events
            as is_observed_change
    from votes
    window prior_events as (
        partition by game_id, period order by event_order
        rows between unbounded preceding and 1 preceding
    )
),

-- Vote totals reset at any evidence of a change of ends, so earlier events cannot outvote it.
segments as (
    select
        *,
        count(*) filter (where is_stated_change) over events_to_date > 0 as has_stated_change,
        count(*) filter (where is_stated_change or is_observed_change) over events_to_date as segment_number
    from with_end_changes
    window events_to_date as (partition by game_id, period order by event_order rows unbounded preceding)
),

vote_totals as (
    select
        segments.*,
        coalesce(segments.stated_vote, segments.previous_stated_vote) as latest_stated_vote,
        {{ weights.stated_side }} * coalesce(latest_stated_vote, 0)
        + {{ weights.previous_period }}
        * if(segments.has_stated_change, 0, coalesce(previous_periods.previous_period_vote, 0))
        + {{ weights.zones }} * sign(coalesce(sum(segments.zone_vote) over in_segment, 0))
        + {{ weights.per_location }} * coalesce(sum(segments.location_vote) over in_segment, 0)
            as total_vote
    from segments
    left join previous_periods using (game_id, period)
    window in_segment as (
        partition by segments.game_id, segments.period, segments.segment_number
        order by segments.event_order rows unbounded preceding
    )
)

select
    game_id,
    event_id,
    coalesce(
        -- Both teams may shoot at one net in a shootout.
        if(is_shootout, direction_if_attacking, null),
        nullif(sign(total_vote), 0),
        latest_stated_vote,
        direction_if_attacking,
        1
    )::integer as home_direction,
    coalesce(zone_vote != home_direction, false) as has_wrong_zone
from vote_totals
