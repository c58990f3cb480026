select
    revision,
    alias,
    name,
    team,
    from_date,
    to_date
from {{ source('soccer', 'soccer_alias') }}
