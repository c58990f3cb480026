-- Events in chronological order, with coordinates oriented so that the event's team attacks +x. No
-- column depends on a later second of the game.
{{ config(materialized='by_game') }}

select
    *,
    recorded_x * home_direction * if(is_home, 1, -1) as x,
    recorded_y * home_direction * if(is_home, 1, -1) as y,
    case
        when is_home is null then null
        when x > 25 then 'O'
        when x < -25 then 'D'
        when x is not null then 'N'
        else team_zone_code
    end as zone
from {{ ref('int_event_order') }}
left join {{ ref('int_event_direction') }} using (game_id, event_id)
