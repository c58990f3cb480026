-- One row per event, with its clock in seconds, its team, and player columns whose names do not depend
-- on the outcome of an attempt.
{{ config(materialized='ephemeral') }}

with valid_events as (
    select
        *,
        {{ parse_clock_seconds('time_in_period') }} as recorded_clock,
        -- A period-end or game-end event at 00:00 has a missing time.
        event_type in ('period-end', 'game-end')
        and period_type is distinct from 'SO'
        and coalesce(recorded_clock, 0) = 0 as is_untimed_end,
        if(is_untimed_end, null, recorded_clock) as clock
    from {{ ref('int_event_with_corrections') }}
    where event_id is not null and period between 1 and 99 and event_type is distinct from 'void'
),

-- Only duplicated event ids are ranked, which is much faster than ranking every event.
duplicate_ids as (
    select
        game_id,
        event_id
    from valid_events
    group by game_id, event_id
    having count(*) > 1
),

events as (
    select valid_events.* from valid_events
    anti join duplicate_ids using (game_id, event_id)
    union all
    select valid_events.* from valid_events
    semi join duplicate_ids using (game_id, event_id)
    qualify row_number() over (partition by game_id, event_id order by sort_order, hash(valid_events)) = 1
),

-- An event with an unparseable clock takes the clock of the preceding event.
imputed_clocks as (
    select
        untimed_events.game_id,
        untimed_events.event_id,
        arg_max(period_events.clock, period_events.sort_order)
        filter (where period_events.sort_order < untimed_events.sort_order) as clock,
        max(period_events.clock) filter (where period_events.event_type = 'goal') as goal_clock
    from valid_events as untimed_events
    inner join valid_events as period_events using (game_id, period)
    where untimed_events.clock is null
    group by untimed_events.game_id, untimed_events.event_id
)

select
    events.game_id,
    events.event_id,
    games.game_type,
    coalesce(events.sort_order, events.event_id) as sort_order,
    events.period,
    events.period_type,
    coalesce(events.period_type = 'SO', false) as is_shootout,
    -- An end event without a time is at the period's full length, or at the overtime goal.
    least(coalesce(
        events.clock,
        case
            when not events.is_untimed_end then null
            when events.period <= 3 then 1200
            when games.last_period_type = 'SO' then 300
            else coalesce(imputed_clocks.goal_clock, 1200)
        end,
        imputed_clocks.clock,
        0
    ), 1200) as period_seconds,
    -- Every shootout event is at game second 3900, the end of the five-minute overtime.
    {{ get_period_start('events.period') }} + if(is_shootout, -900, period_seconds) as game_seconds,
    events.clock is null or events.clock > 1200 as has_invalid_clock,
    coalesce(events.event_type, 'unknown') as event_type,
    coalesce(
        events.event_type in ('goal', 'shot-on-goal', 'missed-shot', 'blocked-shot'), false
    ) as is_attempt,
    coalesce(
        if(events.event_type = 'goal', events.scoring_player_id, events.shooting_player_id),
        events.shooting_player_id,
        events.scoring_player_id
    ) as shooter_id,
    -- An attempt is assigned to the shooter's team, even if the feed's team_id differs.
    case events.team_id when games.home_team_id then true when games.away_team_id then false end
        as is_home_owner,
    coalesce(shooters.is_home, is_home_owner) as is_home,
    events.situation_code,
    events.home_defending_side,
    -- Coordinates far outside the rink are treated as missing.
    if(events.x between -110 and 110, events.x, null) as recorded_x,
    if(events.y between -50 and 50, events.y, null) as recorded_y,
    -- The feed gives a blocked shot's zone from the blocking team's perspective.
    if(
        events.event_type = 'blocked-shot' and events.reason is distinct from 'teammate-blocked',
        translate(events.zone_code, 'OD', 'DO'),
        events.zone_code
    ) as team_zone_code,
    events.shot_type,
    events.reason,
    events.secondary_reason,
    events.penalty_type,
    events.penalty_name,
    case
        -- From 2024-25 the feed gives the 5 minutes served, and the box score adds 10 for the ejection.
        when events.penalty_type = 'MAT' and events.penalty_minutes = 5 then 15
        when events.penalty_minutes between 0 and 60 then events.penalty_minutes
    end as penalty_minutes,
    -- The player named on a bench or coach penalty serves it but is not charged with it.
    coalesce(
        events.penalty_type = 'BEN'
        or regexp_matches(events.penalty_name, 'too-many-men|coach|team-staff'),
        false
    ) as is_team_penalty,
    events.goalie_in_net_id,
    events.assist1_player_id as assist1_id,
    events.assist2_player_id as assist2_id,
    events.blocking_player_id as blocker_id,
    events.winning_player_id as faceoff_winner_id,
    events.losing_player_id as faceoff_loser_id,
    events.hitting_player_id as hitter_id,
    events.hittee_player_id as hittee_id,
    if(is_team_penalty, null, events.committed_by_player_id) as penalized_id,
    events.drawn_by_player_id as drawn_by_id,
    coalesce(events.served_by_player_id, if(is_team_penalty, events.committed_by_player_id, null))
        as served_by_id,
    events.player_id
from events
inner join {{ ref('stg_nhl__game') }} as games using (game_id)
left join imputed_clocks using (game_id, event_id)
left join {{ ref('stg_nhl__roster_spot') }} as shooters
    on
        events.game_id = shooters.game_id
        and coalesce(events.scoring_player_id, events.shooting_player_id) = shooters.player_id
