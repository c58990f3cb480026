-- Hashes of each game's rows in the tables that the win probability step reads. Built by game, so
-- that a build finds the stale fits without hashing the states of unchanged games.
{{ config(materialized='by_game') }}

with state_hashes as (
    select
        game_id,
        hash(sum(hash(states))) as state_hash
    from {{ ref('int_winprob_state') }} as states  -- noqa: AL05
    group by game_id
),

exposure_hashes as (
    select
        game_id,
        hash(sum(hash(exposure))) as exposure_hash
    from {{ ref('int_winprob_exposure') }} as exposure  -- noqa: AL05
    group by game_id
),

interval_hashes as (
    select
        game_id,
        hash(sum(hash(intervals))) as trailing_interval_hash
    from {{ ref('int_winprob_trailing_interval') }} as intervals  -- noqa: AL05
    group by game_id
)

select
    state_hashes.game_id,
    state_hashes.state_hash,
    exposure_hashes.exposure_hash,
    interval_hashes.trailing_interval_hash
from state_hashes
left join exposure_hashes using (game_id)
left join interval_hashes using (game_id)
