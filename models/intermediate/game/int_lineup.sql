-- The players on the ice in each interval between line changes, goals and period starts. Each player is
-- one bit of his team's bitmask. A shift's start adds the bit and its end subtracts it, so a running
-- sum gives the lineup without joining shifts to seconds.
-- noqa: disable=PRS
{{ config(materialized='ephemeral') }}

with games as (
    select * from {{ ref('dim_game') }}
    where has_shifts
),

shifts as (
    select shifts.*
    from {{ ref('int_shift') }} as shifts
    semi join games using (game_id, shift_source)
    where shifts.is_usable
),

player_bits as (
    select
        game_id,
        is_home,
        player_id,
        bool_or(is_goalie) as is_goalie,
        row_number() over (partition by game_id, is_home order by player_id) as bit_index
    from shifts
    group by game_id, is_home, player_id
    qualify bit_index < 63
),

rosters as (
    select
        game_id,
        list(player_id order by bit_index) filter (where is_home) as home_player_ids,
        list(player_id order by bit_index) filter (where not is_home) as away_player_ids,
        coalesce(sum(1::bigint << bit_index) filter (where is_goalie and is_home), 0)::bigint
            as home_goalie_bits,
        coalesce(sum(1::bigint << bit_index) filter (where is_goalie and not is_home), 0)::bigint
            as away_goalie_bits
    from player_bits
    group by game_id
),

changes as (
    select
        game_id,
        is_home,
        unnest([shifts.start_seconds, shifts.end_seconds]) as seconds,
        unnest([1, -1]) * (1::bigint << player_bits.bit_index) as mask_change,
        0 as goals
    from shifts
    inner join player_bits using (game_id, is_home, player_id)
    union all by name
    select
        events.game_id,
        events.is_home,
        events.game_seconds as seconds,
        1 as goals
    from {{ ref('int_event') }} as events
    semi join games using (game_id)
    where events.event_type = 'goal' and not events.is_shootout
),

changes_by_second as (
    select
        game_id,
        seconds,
        sum(if(is_home, mask_change, 0))::bigint as home_change,
        sum(if(is_home, 0, mask_change))::bigint as away_change,
        sum(if(is_home, goals, 0))::integer as home_goals,
        sum(if(not is_home, goals, 0))::integer as away_goals
    from changes
    group by game_id, seconds
    having home_change != 0 or away_change != 0 or home_goals + away_goals > 0 or seconds % 1200 = 0
),

intervals as (
    select
        game_id,
        seconds as start_seconds,
        lead(seconds) over changes_to_date as end_seconds,
        (row_number() over changes_to_date)::integer as stint_number,
        (sum(home_change) over changes_to_date)::bigint as home_mask,
        (sum(away_change) over changes_to_date)::bigint as away_mask,
        (sum(home_goals) over changes_to_date)::integer as home_goals_before,
        (sum(away_goals) over changes_to_date)::integer as away_goals_before
    from changes_by_second
    window changes_to_date as (partition by game_id order by seconds rows unbounded preceding)
)

select
    intervals.game_id,
    intervals.stint_number,
    intervals.start_seconds // 1200 + 1 as period,
    intervals.start_seconds,
    intervals.end_seconds,
    intervals.home_mask & ~rosters.home_goalie_bits as home_skater_mask,
    intervals.home_mask & rosters.home_goalie_bits as home_goalie_mask,
    list_filter(
        rosters.home_player_ids, lambda id, bit_index: (home_skater_mask >> bit_index) & 1 = 1
    ) as home_skater_ids,
    rosters.home_player_ids[floor(log2(nullif(home_goalie_mask, 0)))::integer] as home_goalie_id,
    intervals.away_mask & ~rosters.away_goalie_bits as away_skater_mask,
    intervals.away_mask & rosters.away_goalie_bits as away_goalie_mask,
    list_filter(
        rosters.away_player_ids, lambda id, bit_index: (away_skater_mask >> bit_index) & 1 = 1
    ) as away_skater_ids,
    rosters.away_player_ids[floor(log2(nullif(away_goalie_mask, 0)))::integer] as away_goalie_id,
    intervals.home_goals_before,
    intervals.away_goals_before
from intervals
left join rosters using (game_id)
-- Exclude intervals in which either team has no skater, because their lineup is unknown.
where home_skater_mask != 0 and away_skater_mask != 0
