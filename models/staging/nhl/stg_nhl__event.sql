-- The events of each game's latest revision.
select events.* exclude (revision)
from {{ source('nhl', 'event') }} as events
semi join {{ ref('stg_nhl__game') }} using (game_id, revision)
