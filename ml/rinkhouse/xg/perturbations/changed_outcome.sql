-- Flip the outcome of one shot per perturbed game (a goal in half of them), and truncate the game there.
create table flipped_shots as
select
    game_id,
    event_id,
    event_order,
    period,
    is_goal,
    home_goals_before + (is_home and not is_goal)::integer as home_score,
    away_goals_before + (not is_home and not is_goal)::integer as away_score,
    printf('%02d:%02d', period_seconds // 60, period_seconds % 60) as clock
from original_events
semi join perturbed_games using (game_id)
where is_attempt and event_type != 'blocked-shot' and not is_shootout and not is_penalty_shot
qualify row_number() over (
    partition by game_id order by is_goal = (game_id % 2 = 0) desc, hash(game_id, event_id) asc
) = 1;

delete from event
where (game_id, event_id) in (
    select (original_events.game_id, original_events.event_id) from original_events
    inner join flipped_shots using (game_id)
    where original_events.event_order > flipped_shots.event_order
);

update event set
    event_type = case
        when not flipped_shots.is_goal then 'goal'
        when event.game_id % 4 = 0 then 'missed-shot'
        else 'shot-on-goal'
    end,
    shooting_player_id = event.scoring_player_id,
    scoring_player_id = event.shooting_player_id,
    assist1_player_id = null,
    assist2_player_id = null,
    reason = if(flipped_shots.is_goal and event.game_id % 4 = 0, 'wide-of-net', null)
from flipped_shots
where event.game_id = flipped_shots.game_id and event.event_id = flipped_shots.event_id;

update game set
    home_score = flipped_shots.home_score,
    away_score = flipped_shots.away_score,
    home_shots_on_goal = null,
    away_shots_on_goal = null,
    last_period_type = 'REG'
from flipped_shots
where game.game_id = flipped_shots.game_id;

delete from shift using flipped_shots
where
    shift.game_id = flipped_shots.game_id
    and (shift.period, shift.start_time) >= (flipped_shots.period, flipped_shots.clock);

update shift set end_time = flipped_shots.clock, duration = null from flipped_shots
where
    shift.game_id = flipped_shots.game_id and shift.period = flipped_shots.period
    and shift.end_time > flipped_shots.clock;
