{{ config(materialized='by_game') }}

with shots as (
    select
        *,
        -- A flurry is one team's attempts, each within 3 seconds of the last and with no whistle.
        coalesce(
            is_home = lag(is_home) over since_faceoff
            and game_seconds - lag(game_seconds) over since_faceoff <= 3
            and not is_penalty_shot,
            false
        ) as continues_flurry
    from {{ ref('fct_shot') }}
    window since_faceoff as (partition by game_id, faceoff_order order by event_order)
),

flurries as (
    select
        game_id,
        event_id,
        season,
        game_date,
        event_order,
        count(*) filter (where not continues_flurry) over (
            partition by game_id order by event_order rows unbounded preceding
        ) as flurry_index
    from shots
    qualify not is_blocked
)

select
    flurries.game_id,
    flurries.event_id,
    flurries.season,
    flurries.game_date,
    scores.xg,
    scores.xg * coalesce(product(1 - scores.xg) over earlier_in_flurry, 1) as xg_flurry,
    scores.xg_release,
    scores.model_version,
    scores.trained_from,
    scores.trained_through,
    scores.scoring_method,
    scores.scored_at
from flurries
left join {{ ref('int_shot_xg_serving') }} as scores using (game_id, event_id)
window earlier_in_flurry as (
    partition by flurries.game_id, flurries.flurry_index order by flurries.event_order
    rows between unbounded preceding and 1 preceding
)
order by flurries.game_id, flurries.event_order
