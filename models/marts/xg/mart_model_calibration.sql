{{ config(materialized='by_season') }}

with shots as (
    select
        *,
        ntile(10) over (partition by model, season, strength order by xg, game_id, event_id) as bin
    from {{ ref('int_xg_evaluation_shot') }}
)

select
    model,
    season,
    strength,
    bin::integer as bin,
    count(*) as shots,
    avg(xg) as mean_xg,
    avg(goal) as goal_rate
from shots
group by model, season, strength, bin
