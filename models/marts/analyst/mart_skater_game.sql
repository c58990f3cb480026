{{ config(materialized='by_game') }}
{% set has_on_ice_counts = 'teams.has_shifts and players.is_charted' %}

with on_ice_by_skater as (
    select
        * exclude (skater_ids),
        unnest(skater_ids) as player_id
    from {{ ref('int_on_ice') }}
),

counts_by_specific_strength as (
    select
        game_id,
        player_id,
        strength,
        {{ sum_columns(get_on_ice_columns()) }}
    from on_ice_by_skater
    group by all
    union all by name
    select * from {{ ref('int_player_game_individual_stats') }}
),

counts as (
    select
        game_id,
        player_id,
        strength,
        {{ sum_columns(get_on_ice_columns() + get_scoring_columns() + get_play_columns()) }}
    from ({{ expand_strength_rollups('counts_by_specific_strength') }})
    group by all
),

skaters as (
    select
        participants.*,
        uncharted.player_id is null as is_charted
    from {{ ref('int_game_participant') }} as participants
    left join {{ ref('int_uncharted_skater') }} as uncharted using (game_id, player_id)
    where participants.position is distinct from 'G' and uncharted.has_played is not false
),

skater_games as (
    select
        teams.game_id,
        teams.season,
        teams.game_type,
        teams.game_date,
        players.player_id,
        players.player_name,
        players.position,
        teams.team,
        teams.opponent,
        teams.is_home,
        teams.strength,
        {{ has_on_ice_counts }} as has_shifts,
        teams.has_xg,
        {{ fill_counts_if_available('counts', get_scoring_columns() + get_play_columns()) }},
        {{ fill_counts_if_available('counts', get_on_ice_columns(), is_available=has_on_ice_counts) }},
        if({{ has_on_ice_counts }}, teams.cf - coalesce(counts.cf, 0), null) as off_cf,
        if({{ has_on_ice_counts }}, teams.ca - coalesce(counts.ca, 0), null) as off_ca,
        if({{ has_on_ice_counts }}, teams.gf - coalesce(counts.gf, 0), null) as off_gf,
        if({{ has_on_ice_counts }}, teams.ga - coalesce(counts.ga, 0), null) as off_ga,
        if({{ has_on_ice_counts }}, {{ subtract_xg('teams.xgf', 'counts.xgf') }}, null) as off_xgf,
        if({{ has_on_ice_counts }}, {{ subtract_xg('teams.xga', 'counts.xga') }}, null) as off_xga
    from skaters as players
    inner join {{ ref('mart_team_game') }} as teams using (game_id, is_home)
    left join counts using (game_id, player_id, strength)
    order by teams.strength, teams.game_id, players.player_id
)

select
    *,
    goals + assists as points,
    goals + primary_assists as primary_points,
    goals - ixg as goals_above_expected,
    {{ select_skater_rates(pooled=false) }}
from skater_games
