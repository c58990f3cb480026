{{ config(materialized='by_season') }}

with ranked as (
    select
        *,
        {{ compute_mean_rank('by_xg') }} as xg_rank
    from {{ ref('int_xg_evaluation_shot') }}
    window by_xg as (partition by model, season, strength order by xg)
),

totals as (
    select
        model,
        season,
        strength,
        count(*) as shots,
        sum(goal)::bigint as goals,
        sum(xg) as total_xg,
        -avg(ln(if(goal = 1, xg, 1 - xg))) as log_loss,
        {{ compute_auc('xg_rank', 'goal') }} as auc,
        avg((xg - goal) ** 2) as brier,
        100 * avg((scoring_method = 'walk_forward')::integer) as walk_forward_pct
    from ranked
    group by model, season, strength
),

calibration as (
    select
        model,
        season,
        strength,
        sum(shots * abs(mean_xg - goal_rate)) / sum(shots) as ece
    from {{ ref('mart_model_calibration') }}
    group by model, season, strength
)

select
    totals.* rename (total_xg as xg),
    totals.goals / totals.total_xg as goals_per_xg,
    calibration.ece
from totals
inner join calibration using (model, season, strength)
