select
    revision,
    date,
    team,
    player,
    confirmed_starter
from {{ source('soccer', 'soccer_confirmed_lineup') }}
