{{ config(materialized='by_season') }}

with state_counts as (
    select
        game_id,
        is_home,
        strength,
        period,
        lead_sign,
        {{ sum_columns(get_on_ice_columns()) }}
    from {{ ref('int_on_ice') }}
    group by all
),

team_game_states as (
    select
        team_games.game_id,
        team_games.season,
        team_games.game_type,
        team_games.team,
        state_counts.strength,
        ['1', '2', '3', 'OT'][state_counts.period] as period_name,
        ['trailing', 'tied', 'leading'][state_counts.lead_sign + 2] as state_name,
        {{ fill_counts_if_available('state_counts', get_on_ice_columns()) }}
    from state_counts
    inner join {{ ref('int_team_game_season_scored') }} as team_games using (game_id, is_home)
)

select
    season,
    game_type,
    team,
    strength,
    coalesce(period_name, 'all') as period,
    coalesce(state_name, 'all') as score_state,
    count(distinct game_id)::integer as games_played,
    {{ sum_columns(get_on_ice_columns()) }},
    {{ select_on_ice_rates(pooled=true) }}
from ({{ expand_strength_rollups('team_game_states') }})
group by season, game_type, team, strength, cube (period_name, state_name)
order by season, game_type, team, strength, period, score_state
