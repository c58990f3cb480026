select
    revision,
    as_of,
    team,
    player,
    predicted_starter,
    start_prob,
    rank_in_position
from {{ source('soccer', 'soccer_predicted_lineup') }}
