-- The players who dressed, according to each game's latest revision.
select
    roster_spots.game_id,
    roster_spots.player_id,
    roster_spots.team_id = games.home_team_id as is_home,
    nullif(concat_ws(' ', roster_spots.first_name, roster_spots.last_name), '') as player_name,
    roster_spots.sweater_number,
    roster_spots.position
from {{ source('nhl', 'roster_spot') }} as roster_spots
inner join {{ ref('stg_nhl__game') }} as games using (game_id, revision)
where roster_spots.player_id is not null and roster_spots.team_id in (games.home_team_id, games.away_team_id)
qualify row_number() over (
    partition by roster_spots.game_id, roster_spots.player_id
    order by roster_spots.team_id, roster_spots.sweater_number
) = 1
