select
    revision,
    as_of,
    team,
    player,
    status,
    availability,
    return_date
from {{ source('soccer', 'soccer_injury') }}
