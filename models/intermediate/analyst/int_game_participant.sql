-- The players on each game's roster, plus any other player in its events or shifts, so that every goal
-- is credited.
{{ config(materialized='ephemeral') }}

with roster_players as (
    select * from {{ ref('int_game_player') }}
),

observed_players as (
    select
        game_id,
        player_id,
        is_home,
        false as is_goalie
    from {{ ref('int_player_game_individual_stats') }}
    union all
    select
        game_id,
        player_id,
        is_home,
        is_goalie
    from {{ ref('int_shift') }}
    where is_usable
    union all
    select
        game_id,
        goalie_id as player_id,
        is_home,
        true as is_goalie
    from {{ ref('int_on_ice') }}
)

select
    game_id,
    player_id,
    is_home,
    player_name,
    position
from roster_players
union all
select
    game_id,
    player_id,
    max(is_home) as is_home,
    null as player_name,
    if(bool_or(is_goalie), 'G', null) as position
from observed_players
anti join roster_players using (game_id, player_id)
where player_id is not null
group by game_id, player_id
