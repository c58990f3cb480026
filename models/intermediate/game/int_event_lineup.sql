-- The skaters on the ice for each event. If the shifts list more skaters than the event's strength
-- allows, they are ranked: first the skaters named in the event, then by earliest shift start or, at a
-- faceoff, by latest. All skaters who tie for the last rank are kept. Shift ends and assists are not
-- used, because both depend on whether a shot scored.
{{ config(materialized='ephemeral') }}

with events as materialized (
    select
        events.*,
        stints.start_seconds as stint_start_seconds,
        stints.home_skater_ids as home_charted_ids,
        stints.away_skater_ids as away_charted_ids
    from {{ ref('int_event_strength') }} as events
    left join {{ ref('fct_stint') }} as stints using (game_id, stint_number)
),

overfull_lineups as (
    select
        game_id,
        event_id,
        stint_start_seconds,
        is_after_change,
        [shooter_id, faceoff_winner_id, faceoff_loser_id, hitter_id, hittee_id] as involved_player_ids,
        unnest([true, false]) as is_home_side,
        unnest([home_charted_ids, away_charted_ids]) as charted_ids,
        unnest([home_skaters, away_skaters]) as skater_count
    from events
    where len(home_charted_ids) > home_skaters or len(away_charted_ids) > away_skaters
),

retained_skaters as (
    select
        overfull_lineups.game_id,
        overfull_lineups.event_id,
        overfull_lineups.is_home_side,
        shifts.player_id
    from overfull_lineups
    inner join {{ ref('dim_game') }} as games on overfull_lineups.game_id = games.game_id
    inner join {{ ref('int_shift') }} as shifts
        on
            overfull_lineups.game_id = shifts.game_id
            and games.shift_source = shifts.shift_source
            and overfull_lineups.stint_start_seconds
            between shifts.start_seconds and shifts.end_seconds - 1
    where shifts.is_usable and list_contains(overfull_lineups.charted_ids, shifts.player_id)
    qualify rank() over (
        partition by overfull_lineups.game_id, overfull_lineups.event_id, overfull_lineups.is_home_side
        order by
            list_contains(overfull_lineups.involved_player_ids, shifts.player_id) desc,
            if(overfull_lineups.is_after_change, -shifts.start_seconds, shifts.start_seconds) asc
    ) <= overfull_lineups.skater_count
),

resolved_lineups as (
    select
        game_id,
        event_id,
        list(player_id order by player_id) filter (where is_home_side) as home_skater_ids,
        list(player_id order by player_id) filter (where not is_home_side) as away_skater_ids
    from retained_skaters
    group by game_id, event_id
)

select
    events.* exclude (stint_start_seconds, home_charted_ids, away_charted_ids),
    coalesce(resolved_lineups.home_skater_ids, events.home_charted_ids) as home_skater_ids,
    coalesce(resolved_lineups.away_skater_ids, events.away_charted_ids) as away_skater_ids
from events
left join resolved_lineups using (game_id, event_id)
