-- Time, attempts and faceoffs per team, grouped by the players on the ice and the game state. Every
-- on-ice statistic is a sum of these rows. skater_ids is null in a game without shifts.
{{ config(materialized='by_game') }}
{% set state_columns = [
    'game_id', 'period', 'home_skaters', 'away_skaters', 'home_net_empty', 'away_net_empty',
    'home_goalie_id', 'away_goalie_id', 'home_goals_before', 'away_goals_before',
] %}

with events as (
    select * from {{ ref('fct_event') }}
    where not is_shootout
),

-- An event outside any stint gets half of the time to the previous event and half to the next.
time_without_stints as (
    select
        {{ state_columns | join(', ') }},
        stint_number,
        (lead(game_seconds, 1, game_seconds) over game_order + game_seconds) // 2
        - (lag(game_seconds, 1, -game_seconds) over game_order + game_seconds) // 2 as toi_seconds
    from events
    where not is_penalty_shot
    window game_order as (partition by game_id order by event_order)
    qualify stint_number is null
),

on_ice_records as (
    select
        {{ state_columns | join(', ') }},
        home_skater_ids,
        away_skater_ids,
        duration_seconds as toi_seconds
    from {{ ref('fct_stint') }}
    union all by name
    select * exclude (stint_number) from time_without_stints
    union all by name
    select
        {{ state_columns | join(', ') }},
        home_skater_ids,
        away_skater_ids,
        if(is_home, zone, translate(zone, 'OD', 'DO')) as home_zone
    from events
    where event_type = 'faceoff'
    union all by name
    select
        events.{{ state_columns | join(', events.') }},
        events.home_skater_ids,
        events.away_skater_ids,
        shots.* exclude (game_id, event_id)
    from (
        select
            game_id,
            event_id,
            is_home as is_home_shot,
            {% for for_column, _, expression in get_shot_count_columns() %}
                {{ expression }} as {{ for_column }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ ref('mart_shot') }}
    ) as shots
    inner join events using (game_id, event_id)
),

by_team as (
    select
        *,
        unnest([true, false]) as is_home
    from on_ice_records
)

select
    game_id,
    is_home,
    least(period, 4) as period,
    sign(if(is_home, 1, -1) * (home_goals_before - away_goals_before)) as lead_sign,
    {{ classify_side_strength('is_home') }} as strength,
    if(is_home, home_skater_ids, away_skater_ids) as skater_ids,
    if(is_home, home_goalie_id, away_goalie_id) as goalie_id,
    sum(toi_seconds)::integer as toi_seconds,
    {% for for_column, against_column, _ in get_shot_count_columns() %}
        sum(if(is_home = is_home_shot, {{ for_column }}, null))::{{ get_column_type(for_column) }}
            as {{ for_column }},
        sum(if(is_home != is_home_shot, {{ for_column }}, null))::{{ get_column_type(for_column) }}
            as {{ against_column }},
    {% endfor %}
    count_if(home_zone = if(is_home, 'O', 'D'))::integer as oz_starts,
    count_if(home_zone = 'N')::integer as nz_starts,
    count_if(home_zone = if(is_home, 'D', 'O'))::integer as dz_starts
from by_team
group by all
