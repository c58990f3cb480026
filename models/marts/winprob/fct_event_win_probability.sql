{{ config(materialized='by_game') }}

with events as (
    select
        *,
        coalesce(shooter_id, penalized_id, faceoff_winner_id, hitter_id, player_id) as actor_id
    from {{ ref('fct_event') }}
),

game_ends as (
    select
        game_id,
        min(event_order) as final_event_order
    from events
    where event_type in ('shootout-complete', 'game-end')
    group by game_id
),

scored_events as (
    select
        events.*,
        scores.* exclude (game_id, event_id),
        games.home_won::integer as result,
        if(events.event_order > game_ends.final_event_order, result, scores.probability_before)
            as home_probability_before,
        if(events.event_order >= game_ends.final_event_order, result, scores.probability)
            as home_probability_after
    from events
    inner join {{ source('winprob', 'winprob_event') }} as scores using (game_id, event_id)
    inner join {{ ref('dim_game') }} as games using (game_id)
    left join game_ends using (game_id)
)

select
    scored_events.game_id,
    scored_events.event_id,
    scored_events.event_order,
    scored_events.season,
    scored_events.game_type,
    scored_events.period,
    scored_events.game_seconds,
    scored_events.event_type,
    scored_events.team,
    scored_events.is_home,
    scored_events.actor_id as player_id,
    players.player_name,
    scored_events.home_probability_before as home_win_probability_before,
    scored_events.home_probability_after as home_win_probability,
    1 - scored_events.home_probability_after as away_win_probability,
    -- Adding 0 turns a negative zero into 0.
    round(
        (2 * scored_events.is_home::integer - 1)
        * (scored_events.home_probability_after - scored_events.home_probability_before), 6
    ) + 0 as win_probability_added,
    round(
        case scored_events.is_home
            when true then scored_events.if_home_scores - scored_events.home_probability_before
            when false then scored_events.home_probability_before - scored_events.if_away_scores
        end, 6
    ) as goal_value,
    scored_events.leverage
from scored_events
left join {{ ref('int_game_player') }} as players
    on scored_events.game_id = players.game_id and scored_events.actor_id = players.player_id
order by scored_events.game_id, scored_events.event_order
