-- Data quality issues in each game's shifts.
{{ config(materialized='ephemeral') }}

with games as (
    select * from {{ ref('dim_game') }}
),

shifts as not materialized (
    select * from {{ ref('int_shift') }}
),

stints as not materialized (
    select * from {{ ref('fct_stint') }}
),

stint_coverage as (
    select
        game_id,
        sum(duration_seconds) as seconds,
        sum(duration_seconds) filter (
            where
            home_skaters - home_net_empty::integer not between 3 and 5
            or away_skaters - away_net_empty::integer not between 3 and 5
        ) as impossible_seconds
    from stints
    group by game_id
),

overfull_attempts as (
    select
        game_id,
        events.event_id,
        len(events.home_skater_ids) > events.home_skaters
        or len(events.away_skater_ids) > events.away_skaters as is_unresolved
    from {{ ref('fct_event') }} as events
    inner join stints using (game_id, stint_number)
    where
        events.is_attempt
        and (stints.home_skaters > events.home_skaters or stints.away_skaters > events.away_skaters)
),

opening_goalies as (
    select
        game_id,
        period,
        start_seconds,
        unnest([home_goalie_id, away_goalie_id]) as player_id
    from stints
    where start_seconds = {{ get_period_start('period') }}
)

select
    game_id,
    if(game_id in (select shifts.game_id from shifts), 'shifts_incomplete', 'no_shifts') as fault,
    1 as occurrences,
    null as evidence
from games
where not has_shifts

union all

select
    game_id,
    shifts.fault,
    count(*) as occurrences,
    'player ' || min(shifts.player_id) as evidence
from shifts
semi join games using (game_id, shift_source)
where shifts.fault is not null
group by game_id, shifts.fault

union all

select
    game_id,
    'shifts_leave_a_gap' as fault,
    1 as occurrences,
    games.length_seconds - stint_coverage.seconds || ' s' as evidence
from games
inner join stint_coverage using (game_id)
where stint_coverage.seconds < games.length_seconds

union all

select
    game_id,
    if(is_unresolved, 'lineup_unresolved', 'lineup_resolved') as fault,
    count(*) as occurrences,
    'event ' || min(event_id) as evidence
from overfull_attempts
group by game_id, is_unresolved

union all

select
    game_id,
    'skater_without_shifts' as fault,
    count(*) as occurrences,
    'player ' || min(player_id) as evidence
from {{ ref('int_uncharted_skater') }}
where has_played
group by game_id

union all

-- Every recorded chart has a few seconds of overlapping line changes, so up to 30 s is tolerated.
select
    game_id,
    'lineup_impossible' as fault,
    1 as occurrences,
    impossible_seconds || ' s' as evidence
from stint_coverage
where impossible_seconds > 30

union all

select
    game_id,
    'goalie_shift_missing' as fault,
    count(*) as occurrences,
    'period ' || min(opening_goalies.period) as evidence
from opening_goalies
anti join (
    select * from shifts
    semi join games using (game_id, shift_source)
    where shifts.is_goalie and shifts.is_usable
) as goalie_shifts using (game_id, start_seconds, player_id)
where opening_goalies.player_id is not null
group by game_id
