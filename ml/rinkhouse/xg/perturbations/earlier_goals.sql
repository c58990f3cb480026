-- Move each goal 2 seconds earlier, but not before the preceding event.
create table shifted_goals as
select
    game_id,
    event_id,
    greatest(
        period_seconds - 2,
        lag(period_seconds, 1, 0) over (partition by game_id, period order by event_order)
    ) as seconds
from original_events
qualify is_goal and not is_shootout;

update event set time_in_period = printf('%02d:%02d', shifted_goals.seconds // 60, shifted_goals.seconds % 60)
from shifted_goals
where event.game_id = shifted_goals.game_id and event.event_id = shifted_goals.event_id;
