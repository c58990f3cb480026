select
    revision,
    date,
    home_team,
    away_team,
    tournament,
    home_score,
    away_score,
    country,
    neutral,
    "group" as group_label
from {{ source('soccer', 'soccer_result') }}
