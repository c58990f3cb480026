select
    revision,
    as_of,
    team,
    player,
    npxg_per_90,
    minutes
from {{ source('soccer', 'soccer_npxg') }}
