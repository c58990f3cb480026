-- Skaters who have no shift in a game that has shifts. has_played is true if an event credits the
-- skater, or if his team's lineup is smaller than its strength at min_incomplete_lineup_count or more
-- events.
{{ config(materialized='ephemeral') }}
{% set min_incomplete_lineup_count = 10 %}

with charted_skaters as (
    select shifts.*
    from {{ ref('int_shift') }} as shifts
    semi join {{ ref('dim_game') }} using (game_id, shift_source)
    where shifts.is_usable
),

uncharted_skaters as (
    select participants.*
    from {{ ref('int_game_participant') }} as participants
    inner join {{ ref('dim_game') }} as games using (game_id)
    anti join charted_skaters using (game_id, player_id)
    where games.has_shifts and participants.position is distinct from 'G'
),

incomplete_lineups as (
    select
        game_id,
        unnest([true, false]) as is_home,
        unnest([
            count_if(len(home_skater_ids) < home_skaters),
            count_if(len(away_skater_ids) < away_skaters)
        ]) as event_count
    from {{ ref('fct_event') }}
    semi join uncharted_skaters using (game_id)
    where is_attempt or event_type = 'faceoff'
    group by game_id
),

credited_players as (
    select distinct
        game_id,
        player_id
    from {{ ref('int_player_game_individual_stats') }}
    semi join uncharted_skaters using (game_id, player_id)
)

select
    game_id,
    player_id,
    credited_players.player_id is not null
    or coalesce(incomplete_lineups.event_count, 0) >= {{ min_incomplete_lineup_count }} as has_played
from uncharted_skaters
left join incomplete_lineups using (game_id, is_home)
left join credited_players using (game_id, player_id)
