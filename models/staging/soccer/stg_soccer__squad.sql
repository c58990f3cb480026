select
    revision,
    tournament,
    year,
    team,
    player,
    position,
    shirt_number,
    birth_date,
    caps
from {{ source('soccer', 'soccer_squad') }}
