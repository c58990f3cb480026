-- Each shot with an xG value against a goalie, with the players on the ice. `goalie_id` is the goalie
-- in net before the shot: whether the feed names a goalie depends on the outcome, which would leak.
{{ config(materialized='by_game') }}

select
    game_id,
    event_id,
    shots.season,
    shots.game_type,
    shots.game_date,
    {{ get_refit_date('shots.game_date') }} as refit_date,
    (game_id % 2)::tinyint as half,
    shots.is_home,
    shots.strength,
    shots.shooter_id,
    shots.goalie_id,
    list_filter(
        if(shots.is_home, events.home_skater_ids, events.away_skater_ids),
        lambda skater: skater != shots.shooter_id
    ) as supporter_ids,
    if(shots.is_home, events.away_skater_ids, events.home_skater_ids) as defender_ids,
    scores.xg,
    scores.xg_release,
    shots.is_goal
from {{ ref('fct_shot') }} as shots
inner join {{ ref('fct_shot_xg') }} as scores using (game_id, event_id)
inner join {{ ref('fct_event') }} as events using (game_id, event_id)
where
    scores.xg is not null
    and not shots.is_empty_net
    and not shots.is_penalty_shot
    and shots.shooter_id is not null
    -- A shot without coordinates is nearly always a goal, but its xG is the league average.
    and shots.shot_distance is not null
