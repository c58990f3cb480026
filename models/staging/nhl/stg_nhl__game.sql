-- The latest revision of each regular-season and playoff game.
select
    * exclude (season, game_type),
    -- Partitions use the season encoded in game_id, so the header's `season` field is ignored.
    {{ get_season('game_id') }} as season,
    {{ get_game_type_name('game_type') }} as game_type
from {{ source('nhl', 'game') }} as games
where games.game_type in (2, 3)
qualify row_number() over (partition by game_id order by revision desc) = 1
