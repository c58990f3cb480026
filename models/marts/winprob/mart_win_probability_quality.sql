{{ config(materialized='by_season') }}

with ranked_predictions as (
    select
        *,
        {{ compute_mean_rank('by_probability') }} as mean_rank,
        greatest(1e-4, least(1 - 1e-4, probability)) as clipped_probability
    from {{ ref('int_winprob_prediction') }}
    window by_probability as (partition by model, season, game_type, period order by probability)
)

select
    model,
    season,
    game_type,
    period,
    count(distinct game_id)::integer as games,
    -avg(ln(if(home_won = 1, clipped_probability, 1 - clipped_probability))) as log_loss,
    {{ compute_auc('mean_rank', 'home_won') }} as auc,
    avg(pow(probability - home_won, 2)) as brier
from ranked_predictions
group by model, season, game_type, period
