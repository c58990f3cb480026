select
    revision,
    year,
    team,
    player,
    appearances,
    as_of
from {{ source('soccer', 'soccer_timeline') }}
