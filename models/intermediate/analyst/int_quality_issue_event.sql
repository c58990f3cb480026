-- Event-level data quality issues per game, with their count and the lowest affected event_id.
{{ config(materialized='ephemeral') }}
{% set known_types = [
    'period-start', 'period-end', 'game-end', 'shootout-complete', 'faceoff', 'stoppage', 'goal',
    'shot-on-goal', 'missed-shot', 'blocked-shot', 'failed-shot-attempt', 'hit', 'giveaway',
    'takeaway', 'penalty', 'delayed-penalty',
] %}
{% set conditions_by_fault = {
    'goal_carried_over': 'is_carried_over',
    'play_out_of_order': 'is_out_of_order',
    'play_without_clock': 'has_invalid_clock',
    'play_of_unknown_type': "event_type not in ('" ~ known_types | join("', '") ~ "')",
    'shot_without_team': 'is_shot and is_home is null',
    'shot_of_wrong_team': 'is_shot and is_home is distinct from is_home_owner',
    'shot_without_shooter': 'is_shot and shooter_id is null',
    'shot_without_place': 'is_shot and (recorded_x is null or recorded_y is null)',
    'shot_in_wrong_zone': "is_shot and has_wrong_zone and event_type != 'blocked-shot'",
    'goal_without_shot_type': "is_shot and event_type = 'goal' and shot_type is null",
    'defending_side_wrong': "is_shot and home_defending_side = if(home_direction = 1, 'right', 'left')",
} %}

with event_faults as (
    select
        game_id,
        event_id,
        unnest(list_filter([
            {% for fault, condition in conditions_by_fault.items() %}
                if({{ condition }}, '{{ fault }}', null){{ ',' if not loop.last }}
            {% endfor %}
        ], lambda fault: fault is not null)) as fault
    from (
        select
            *,
            is_attempt and not is_shootout and not is_carried_over as is_shot
        from {{ ref('int_event') }}
    )
),

attempts as (
    select * from {{ ref('fct_event') }}
    where is_attempt and not is_shootout and not is_penalty_shot and not is_carried_over
),

all_faults as (
    select * from event_faults
    union all
    select
        game_id,
        event_id,
        'situation_code_wrong' as fault
    from attempts
    where
        situation_code is distinct from concat(
            if(away_net_empty, 0, 1), away_skaters, home_skaters, if(home_net_empty, 0, 1)
        )
    union all
    select
        game_id,
        event_id,
        'shooter_not_on_ice' as fault
    from attempts
    where
        not list_contains(if(is_home, home_skater_ids, away_skater_ids), shooter_id)
        and shooter_id is distinct from if(is_home, home_goalie_id, away_goalie_id)
    union all
    select
        corrections.game_id,
        corrections.event_id,
        if(
            events.event_id is not null
            and {{ is_valid_correction('corrections.field', 'corrections.value') }},
            'corrected',
            'correction_ignored'
        ) as fault
    from {{ ref('stg_nhl__correction') }} as corrections
    left join {{ ref('stg_nhl__event') }} as events using (game_id, event_id)
)

select
    game_id,
    fault,
    count(*) as occurrences,
    'event ' || min(event_id) as evidence
from all_faults
group by game_id, fault

union all

select
    attempts.game_id,
    'handedness_unknown' as fault,
    count(distinct attempts.shooter_id) as occurrences,
    'player ' || min(attempts.shooter_id) as evidence
from attempts
inner join {{ ref('int_game_player') }} as shooters
    on attempts.game_id = shooters.game_id and attempts.shooter_id = shooters.player_id
where shooters.shoots is null and shooters.position is distinct from 'G'
group by attempts.game_id
