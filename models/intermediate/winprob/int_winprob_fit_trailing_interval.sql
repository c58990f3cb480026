-- The goalie-pull decisions to score: the game state at the start of each trailing interval.
{{ config(materialized='view') }}

select
    states.*,
    intervals.end_seconds,
    intervals.pull_seconds
from {{ ref('int_winprob_trailing_interval') }} as intervals
inner join {{ ref('int_winprob_fit_state') }} as states using (game_id, moment)
