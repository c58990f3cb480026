-- Each model's home win probability at each whole minute, with the result. Period 0 is pre-game.
{{ config(materialized='ephemeral') }}

select
    minutes.season,
    minutes.game_type,
    minutes.game_id,
    if(minutes.game_seconds = 0, 0, 1 + minutes.game_seconds // 1200)::integer as period,
    games.home_won::integer as home_won,
    unnest(['default', 'paper', 'paper-replacement', 'score-clock']) as model,
    unnest([
        minutes.home_win_probability,
        minutes.paper_probability,
        minutes.paper_replacement_probability,
        minutes.score_clock_probability
    ]) as probability
from {{ ref('fct_win_probability') }} as minutes
inner join {{ ref('dim_game') }} as games using (game_id)
where games.home_won is not null
