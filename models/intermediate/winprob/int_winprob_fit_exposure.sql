-- The rows to fit rates on: each exposure row with its game's numeric pre-game features.
{{ config(materialized='view') }}

select
    exposure.*,
    games.* exclude (game_id, game_date, home_team, away_team, home_won, partition_name)
from {{ ref('int_winprob_exposure') }} as exposure
inner join {{ ref('int_winprob_fit_game') }} as games using (game_id)
