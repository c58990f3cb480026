select
    revision,
    date,
    team,
    player,
    starter,
    minutes
from {{ source('soccer', 'soccer_appearance') }}
