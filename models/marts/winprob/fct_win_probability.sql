{{ config(materialized='by_game') }}

select
    games.game_id,
    games.season,
    games.game_type,
    minutes.game_seconds,
    minutes.probability as home_win_probability,
    1 - minutes.probability as away_win_probability,
    minutes.paper_probability,
    minutes.paper_replacement_probability,
    minutes.score_clock_probability
from {{ source('winprob', 'winprob_minute') }} as minutes
inner join {{ ref('dim_game') }} as games using (game_id)
-- Exclude rows scored before the game was played, which have no paper_probability.
where minutes.paper_probability is not null
order by games.game_id, minutes.game_seconds
