{{ config(materialized='by_season') }}

select
    model,
    season,
    game_type,
    period,
    (1 + least(floor(10 * probability), 9))::integer as bin,
    count(*)::integer as moments,
    count(distinct game_id)::integer as games,
    avg(probability) as predicted,
    avg(home_won) as observed
from {{ ref('int_winprob_prediction') }}
group by model, season, game_type, period, bin
