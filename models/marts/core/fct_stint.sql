{{ config(materialized='by_game') }}

with lineups as (
    select * from {{ ref('int_lineup') }}
),

events as (
    select * from {{ ref('int_event') }}
),

faceoffs as (
    select
        game_id,
        game_seconds as start_seconds,
        arg_max(if(is_home, zone, translate(zone, 'OD', 'DO')), event_order) as faceoff_zone
    from events
    where event_type = 'faceoff'
    group by game_id, game_seconds
),

first_event_goalies as (
    select
        game_id,
        period,
        arg_min(goalie_in_net_id, event_order) filter (where not is_home) as home_goalie_id,
        arg_min(goalie_in_net_id, event_order) filter (where is_home) as away_goalie_id
    from events
    where goalie_in_net_id is not null
    group by game_id, period
),

first_shift_goalies as (
    select
        game_id,
        period,
        min(start_seconds) filter (where home_goalie_id is not null) as home_start_seconds,
        arg_min(home_goalie_id, start_seconds) as home_goalie_id,
        min(start_seconds) filter (where away_goalie_id is not null) as away_start_seconds,
        arg_min(away_goalie_id, start_seconds) as away_goalie_id
    from lineups
    group by game_id, period
),

-- A chart may lack a goalie's first shift of a period. Until his first charted shift, he is assumed to
-- be in net unless his team has an extra attacker.
stints as (
    select
        lineups.* replace (
            if(
                lineups.start_seconds >= first_shift_goalies.home_start_seconds
                or len(lineups.home_skater_ids) > 5,
                lineups.home_goalie_id,
                coalesce(first_event_goalies.home_goalie_id, first_shift_goalies.home_goalie_id)
            ) as home_goalie_id,
            if(
                lineups.start_seconds >= first_shift_goalies.away_start_seconds
                or len(lineups.away_skater_ids) > 5,
                lineups.away_goalie_id,
                coalesce(first_event_goalies.away_goalie_id, first_shift_goalies.away_goalie_id)
            ) as away_goalie_id
        )
    from lineups
    left join first_shift_goalies using (game_id, period)
    left join first_event_goalies using (game_id, period)
)

select
    stints.game_id,
    stints.stint_number,
    games.season,
    games.game_type,
    stints.period,
    stints.start_seconds,
    stints.end_seconds,
    stints.end_seconds - stints.start_seconds as duration_seconds,
    stints.home_skater_ids,
    stints.away_skater_ids,
    stints.home_goalie_id,
    stints.away_goalie_id,
    len(stints.home_skater_ids)::integer as home_skaters,
    len(stints.away_skater_ids)::integer as away_skaters,
    stints.home_goalie_id is null as home_net_empty,
    stints.away_goalie_id is null as away_net_empty,
    {{ format_strength_state('home_skaters', 'away_skaters') }} as strength_state,
    stints.home_goals_before,
    stints.away_goals_before,
    faceoffs.faceoff_zone
from stints
left join {{ ref('dim_game') }} as games using (game_id)
left join faceoffs using (game_id, start_seconds)
order by stints.game_id, stints.stint_number
