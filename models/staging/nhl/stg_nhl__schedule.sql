-- The latest schedule entry of each regular-season and playoff game.
{{ config(materialized='ephemeral') }}

select
    * exclude (game_type),
    {{ get_game_type_name('game_type') }} as game_type,
    coalesce(game_state in ('FINAL', 'OFF'), false) as is_finished
from {{ source('nhl', 'schedule') }} as entries
where entries.game_type in (2, 3)
-- Finished entries rank first, so importing an outdated schedule cannot mark a game as unplayed.
qualify row_number() over (partition by game_id order by is_finished desc, revision desc) = 1
