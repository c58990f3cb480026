-- Shifts in game seconds, trimmed so that no two shifts of a player overlap. An unusable row is kept,
-- with is_usable false and the reason in `fault`.
{{ config(materialized='by_game') }}

with game_ends as (
    select
        game_id,
        max(game_seconds) as game_end_seconds
    from {{ ref('int_event') }}
    where not is_shootout
    group by game_id
),

-- A player who is missing from the roster is a goalie if an attempt has him as goalie_in_net_id.
players as (
    select
        game_id,
        player_id,
        roster_spots.is_home,
        coalesce(roster_spots.position = 'G', observed_goalies.player_id is not null) as is_goalie
    from {{ ref('stg_nhl__roster_spot') }} as roster_spots
    full join (
        select distinct
            game_id,
            goalie_in_net_id as player_id
        from {{ ref('int_event') }}
        where not is_shootout
    ) as observed_goalies using (game_id, player_id)
),

timed_shifts as (
    select
        shifts.game_id,
        shifts.shift_source,
        shifts.player_id,
        coalesce(players.is_home, shifts.is_home) as is_home,
        coalesce(players.is_goalie, false) as is_goalie,
        shifts.recovered_fault,
        {{ get_period_start('shifts.period') }} + shifts.start_clock as recorded_start_seconds,
        {{ get_period_start('shifts.period') }} + shifts.end_clock as resolved_end_seconds,
        least(resolved_end_seconds, game_ends.game_end_seconds) as end_seconds,
        case
            when shifts.is_of_another_game then 'shift_of_another_game'
            when shifts.player_id is null or coalesce(players.is_home, shifts.is_home) is null
                then 'shift_of_unknown_player'
            when recorded_start_seconds is null or resolved_end_seconds is null or shifts.start_clock < 0
                then 'shift_without_time'
            when recorded_start_seconds > game_ends.game_end_seconds then 'shift_outside_play'
            when end_seconds <= recorded_start_seconds then 'shift_of_no_length'
        end as unusable_reason
    from {{ ref('int_shift_timed') }} as shifts
    inner join game_ends using (game_id)
    left join players using (game_id, player_id)
),

with_previous_end as (
    select
        *,
        max(if(unusable_reason is null, end_seconds, null)) over (
            partition by game_id, shift_source, player_id
            order by recorded_start_seconds asc, end_seconds desc
            rows between unbounded preceding and 1 preceding
        ) as previous_end_seconds
    from timed_shifts
)

select
    game_id,
    shift_source,
    player_id,
    is_home,
    is_goalie,
    greatest(recorded_start_seconds, previous_end_seconds) as start_seconds,
    end_seconds,
    unusable_reason is null and start_seconds < end_seconds as is_usable,
    case
        when unusable_reason is not null then unusable_reason
        when previous_end_seconds >= end_seconds then 'shift_duplicated'
        when previous_end_seconds > recorded_start_seconds then 'shift_overlapping'
        else recovered_fault
    end as fault
from with_previous_end
