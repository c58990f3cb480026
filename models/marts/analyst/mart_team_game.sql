{{ config(materialized='by_game') }}

with on_ice as (
    select
        game_id,
        is_home,
        strength,
        {{ sum_columns(get_on_ice_columns()) }}
    from ({{ expand_strength_rollups(ref('int_on_ice')) }})
    group by all
),

individual_totals as (
    select
        game_id,
        is_home,
        strength,
        {{ sum_columns(get_play_columns()) }}
    from ({{ expand_strength_rollups(ref('int_player_game_individual_stats')) }})
    group by all
),

team_games as (
    select
        results.*,
        {{ fill_counts_if_available('on_ice', get_on_ice_columns()) }},
        {{ fill_counts_if_available('individual_totals', get_play_columns()) }}
    from (
        select
            *,
            unnest({{ list_strengths() }}) as strength
        from {{ ref('int_team_result') }}
    ) as results
    left join on_ice using (game_id, is_home, strength)
    left join individual_totals using (game_id, is_home, strength)
)

select
    *,
    gf - xgf as goals_above_expected,
    xga - ga as gsax,
    {{ select_team_rates(pooled=false) }}
from team_games
order by game_id, is_home
