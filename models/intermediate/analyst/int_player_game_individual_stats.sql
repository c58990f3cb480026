-- Individual counts by game, player and most specific strength. Team penalties have a null player_id.
{{ config(materialized='by_game') }}
{# Each role is (event filter, player column, whether he is on the event's team, {count column: increment}). #}
{% set roles = [
    ('is_goal', 'assist1_id', true, {'assists': '1', 'primary_assists': '1'}),
    ('is_goal', 'assist2_id', true, {'assists': '1'}),
    ("event_type = 'faceoff'", 'faceoff_winner_id', true, {'faceoffs_won': '1'}),
    ("event_type = 'faceoff'", 'faceoff_loser_id', false, {'faceoffs_lost': '1'}),
    ("event_type = 'hit'", 'hitter_id', true, {'hits': '1'}),
    ("event_type = 'hit'", 'hittee_id', false, {'hits_taken': '1'}),
    ("event_type = 'blocked-shot' and reason is distinct from 'teammate-blocked'", 'blocker_id', false, {'blocks': '1'}),
    ("event_type = 'giveaway'", 'player_id', true, {'giveaways': '1'}),
    ("event_type = 'takeaway'", 'player_id', true, {'takeaways': '1'}),
    ("event_type = 'penalty'", 'penalized_id', true, {
        'penalties_taken': 'penalty_count', 'penalty_minutes': 'penalty_minutes'
    }),
    ("event_type = 'penalty'", 'drawn_by_id', false, {'penalties_drawn': 'penalty_count'}),
] %}

with events as not materialized (
    select
        *,
        if(penalty_type in ('MIS', 'GAM'), 0, 1) as penalty_count
    from {{ ref('fct_event') }}
    where not is_shootout and is_home is not null
),

player_events as (
    select
        game_id,
        is_home as is_home_player,
        shooter_id as player_id,
        if(is_5v5, '5v5', strength) as strength,
        is_goal::integer as goals,
        is_on_goal::integer as shots_on_goal,
        1 as icf,
        (not is_blocked)::integer as iff,
        is_high_danger::integer as ihdcf,
        xg as ixg,
        xg_flurry as ixg_flurry
    from {{ ref('mart_shot') }}
    {% for event_filter, player_column, is_event_team, increments in roles %}
        union all by name
        select
            game_id,
            is_home = {{ is_event_team }} as is_home_player,
            {{ player_column }} as player_id,
            {{ classify_side_strength('is_home_player') }} as strength,
            {% for name, increment in increments.items() %}
                {{ increment }} as {{ name }}{{ ',' if not loop.last }}
            {% endfor %}
        from events
        where {{ event_filter }}{% if 'assists' in increments %} and {{ player_column }} is not null{% endif %}
    {% endfor %}
)

select
    game_id,
    is_home_player as is_home,
    player_id,
    strength,
    {{ sum_columns(get_scoring_columns() + get_play_columns()) }}
from player_events
group by all
