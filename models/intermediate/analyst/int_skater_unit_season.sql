-- 5v5 totals of each five-skater unit, by season, game type and team.
{{ config(materialized='by_season') }}

with units as (
    select
        team_games.season,
        team_games.game_type,
        team_games.team,
        on_ice.game_id,
        on_ice.skater_ids,
        {{ fill_counts_if_available('on_ice', ['toi_seconds'] + get_share_columns()) }}
    from {{ ref('int_on_ice') }} as on_ice
    inner join {{ ref('int_team_game_season_scored') }} as team_games using (game_id, is_home)
    where on_ice.strength = '5v5' and on_ice.skater_ids is not null
)

select
    season,
    game_type,
    team,
    skater_ids,
    list(distinct game_id) as game_ids,
    {{ sum_columns(['toi_seconds'] + get_share_columns()) }}
from units
group by all
