-- Every player who dressed for a game or is on a club roster. Name and position come from his latest
-- game, or else from the roster.
with game_players as (
    select
        player_id,
        arg_max(player_name, game_id) as player_name,
        arg_max(position, game_id) as position
    from {{ ref('stg_nhl__roster_spot') }}
    group by player_id
),

roster_players as (
    select * from {{ ref('stg_nhl__player') }}
)

select
    player_id,
    coalesce(game_players.player_name, roster_players.player_name) as player_name,
    coalesce(game_players.position, roster_players.position) as position,
    roster_players.shoots,
    roster_players.birth_date
from game_players
full join roster_players using (player_id)
