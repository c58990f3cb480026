-- The mean of int_on_ice_history over the attacking and the defending skaters of each attempt.
{{ config(materialized='ephemeral') }}

with on_ice as (
    select
        game_id,
        event_id,
        unnest(home_skater_ids) as player_id,
        is_home as is_attacker
    from {{ ref('fct_event') }}
    where is_attempt
    union all
    select
        game_id,
        event_id,
        unnest(away_skater_ids) as player_id,
        not is_home as is_attacker
    from {{ ref('fct_event') }}
    where is_attempt
)

select
    game_id,
    event_id,
    {% for name, column, row_filter in [
        ('own_attempt_edge', 'attempt_edge', 'is_attacker'),
        ('opposing_attempt_edge', 'attempt_edge', 'not is_attacker'),
        ('own_wowy_edge', 'wowy_edge', 'is_attacker'),
        ('opposing_wowy_edge', 'wowy_edge', 'not is_attacker'),
        ('own_on_ice_finishing', 'finishing_for', 'is_attacker'),
        ('opposing_on_ice_finishing', 'finishing_against', 'not is_attacker'),
    ] %}
        -- Averaged as integers, so that row order cannot change the floating-point result.
        avg(if({{ row_filter }}, ({{ column }} * 1e6)::integer, null)) / 1e6
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from on_ice
inner join {{ ref('int_on_ice_history') }} using (game_id, player_id)
group by game_id, event_id
