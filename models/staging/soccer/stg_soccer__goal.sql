select
    revision,
    date,
    home_team,
    away_team,
    team,
    scorer,
    own_goal,
    penalty
from {{ source('soccer', 'soccer_goal') }}
