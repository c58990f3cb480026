-- The players who dressed for each game, with name and handedness from dim_player.
select
    roster_spots.game_id,
    roster_spots.player_id,
    if(roster_spots.is_home, games.home_team, games.away_team) as team,
    roster_spots.is_home,
    players.player_name,
    roster_spots.position,
    players.shoots
from {{ ref('stg_nhl__roster_spot') }} as roster_spots
inner join {{ ref('stg_nhl__game') }} as games using (game_id)
inner join {{ ref('dim_player') }} as players using (player_id)
