-- The rows to score: each game state with its game's pre-game features, and without the result.
{{ config(materialized='view') }}

select
    states.*,
    games.* exclude (game_id, home_won)
from {{ ref('int_winprob_state') }} as states
inner join {{ ref('int_winprob_fit_game') }} as games using (game_id)
