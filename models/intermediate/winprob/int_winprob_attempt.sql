-- Attempts with a goalie in net. point_in_time_xg does not depend on later games in the warehouse.
{{ config(materialized='ephemeral') }}

with events as (
    select * from {{ ref('fct_event') }}
),

scores as (
    select * from {{ ref('fct_shot_xg') }}
),

starter_terms as (
    select
        max(coefficient) filter (where feature = 'intercept') as intercept,
        max(coefficient) filter (where feature = 'shot_distance') as distance_coefficient,
        max(centre) filter (where feature = 'shot_distance') as distance_centre,
        max(coefficient) filter (where feature = 'shot_angle') as angle_coefficient,
        max(centre) filter (where feature = 'shot_angle') as angle_centre,
        max(coefficient) filter (where feature = 'visible_net_angle') as net_angle_coefficient,
        max(centre) filter (where feature = 'visible_net_angle') as net_angle_centre
    from {{ ref('xg_starter') }}
),

-- The starter model with every feature but the location at its mean, as is a missing location.
-- Other features are left out because some read shifts, which can depend on later events.
fallback_scores as (
    select
        shots.game_id,
        shots.event_id,
        terms.intercept
        + coalesce(terms.distance_coefficient * (shots.shot_distance - terms.distance_centre), 0)
        + coalesce(terms.angle_coefficient * (shots.shot_angle - terms.angle_centre), 0)
        + coalesce(terms.net_angle_coefficient * (shots.visible_net_angle - terms.net_angle_centre), 0)
            as log_odds
    from {{ ref('int_shot_in_game') }} as shots
    cross join starter_terms as terms
)

select
    events.game_id,
    events.event_id,
    events.event_order,
    events.is_home,
    if(events.is_home, 1, -1) as side,
    events.is_goal,
    events.is_on_goal,
    events.shooter_id,
    events.assist1_id,
    events.goalie_in_net_id,
    events.home_skater_ids,
    events.away_skater_ids,
    events.home_skaters = events.away_skaters as is_even_strength,
    -- Score adjustment: a leading team attempts fewer shots, so its attempts get a higher weight.
    exp(
        0.06 * side * greatest(-2, least(2, events.home_goals_before - events.away_goals_before))
    ) as score_weight,
    case
        when events.event_type = 'blocked-shot' then 0
        when events.is_penalty_shot then priors.penalty_shot_xg
        when scores.scoring_method = 'walk_forward' then scores.xg
        -- Other scoring methods train on later games, so use a fixed function of the location.
        else 1 / (1 + exp(least(30, -coalesce(fallback_scores.log_odds, starter_terms.intercept))))
    end as point_in_time_xg
from events
left join scores using (game_id, event_id)
left join fallback_scores using (game_id, event_id)
cross join starter_terms
cross join {{ ref('xg_prior') }} as priors
where
    events.is_attempt
    and events.is_home is not null
    and not events.is_shootout
    and not events.is_carried_over
    and not if(events.is_home, events.away_net_empty, events.home_net_empty)
