-- Skater counts, empty nets and goalies at the start of each event. The situation code is used unless
-- it is impossible, the shifts and the penalties agree on another strength, or the game's codes have
-- become unreliable.
{{ config(materialized='ephemeral') }}

with events as (
    select * from {{ ref('int_event_strength_candidates') }}
),

-- A game's situation codes are unreliable from the fifth code change that matches neither the shifts
-- nor the penalties.
unreliable_code_games as (
    select
        game_id,
        min(event_order, 5)[5] as first_unreliable_order
    from events
    where
        has_code_changed
        and strength_by_code != strength_by_penalties
        and strength_by_code is distinct from strength_by_shifts
    group by game_id
),

with_strength_source as (
    select
        events.*,
        is_shootout or is_penalty_shot as is_one_on_one,
        is_attempt and event_type != 'blocked-shot' and not is_carried_over as has_goalie_field,
        coalesce(event_order >= unreliable_code_games.first_unreliable_order, false) as is_code_unreliable,
        case
            when is_one_on_one then 'code'
            -- In the second when a penalty expires, the league edits shift times for goals but not for
            -- saves, so using the shifts there would leak the outcome.
            when
                strength_by_shifts = strength_by_penalties
                and strength_by_shifts != strength_by_code
                and not is_penalty_expiring
                then 'shifts'
            when strength_by_code is not null and not is_code_unreliable then 'code'
            when strength_by_shifts is not null then 'shifts'
            else 'penalties'
        end as strength_source
    from events
    left join unreliable_code_games using (game_id)
),

-- Fallbacks for events before a team's first shot against: the goalie who faces that shot, or else a
-- goalie on the roster.
starters as (
    select
        game_id,
        arg_min(goalie_in_net_id, event_order) filter (where not is_home) as home_starter_id,
        arg_min(goalie_in_net_id, event_order) filter (where is_home) as away_starter_id
    from {{ ref('int_event') }}
    where goalie_in_net_id is not null
    group by game_id
),

roster_goalies as (
    select
        game_id,
        min(player_id) filter (where is_home) as home_roster_goalie_id,
        min(player_id) filter (where not is_home) as away_roster_goalie_id
    from {{ ref('stg_nhl__roster_spot') }}
    where position = 'G'
    group by game_id
)

select
    with_strength_source.*,
    case
        when is_one_on_one then false
        -- An unblocked away attempt has a null goalie_in_net_id only if the home net is empty.
        when has_goalie_field and not is_home then goalie_in_net_id is null
        when strength_source = 'code' then home_empty_by_code
        when strength_source = 'shifts' then home_empty_by_shifts
        else false
    end as home_net_empty,
    case
        when is_one_on_one then if(not is_home, 0, 1)
        when strength_source = 'code' then home_skaters_by_code
        when strength_source = 'shifts' then home_skaters_by_shifts
        else home_skaters_by_penalties
    end + home_net_empty::integer as home_skaters,
    if(home_net_empty or is_carried_over, null, coalesce(
        if(not is_home, goalie_in_net_id, null),
        home_goalie_by_shifts,
        home_goalie_last_seen,
        starters.home_starter_id,
        roster_goalies.home_roster_goalie_id
    )) as home_goalie_id,
    case
        when is_one_on_one then false
        -- An unblocked home attempt has a null goalie_in_net_id only if the away net is empty.
        when has_goalie_field and is_home then goalie_in_net_id is null
        when strength_source = 'code' then away_empty_by_code
        when strength_source = 'shifts' then away_empty_by_shifts
        else false
    end as away_net_empty,
    case
        when is_one_on_one then if(is_home, 0, 1)
        when strength_source = 'code' then away_skaters_by_code
        when strength_source = 'shifts' then away_skaters_by_shifts
        else away_skaters_by_penalties
    end + away_net_empty::integer as away_skaters,
    if(away_net_empty or is_carried_over, null, coalesce(
        if(is_home, goalie_in_net_id, null),
        away_goalie_by_shifts,
        away_goalie_last_seen,
        starters.away_starter_id,
        roster_goalies.away_roster_goalie_id
    )) as away_goalie_id
from with_strength_source
left join starters using (game_id)
left join roster_goalies using (game_id)
