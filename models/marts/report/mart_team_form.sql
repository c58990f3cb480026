{{ config(materialized='by_season') }}

with team_games as (
    select
        game_id,
        season,
        game_type,
        game_date,
        team,
        has_xg,
        xgf,
        xga,
        gf,
        ga,
        (row_number() over (partition by season, game_type, team order by game_date, game_id))::integer
            as game_number
    from {{ ref('mart_team_game') }}
    where strength = '5v5'
)

select
    latest.game_id,
    season,
    game_type,
    latest.game_date,
    team,
    latest.game_number,
    count(*)::integer as games,
    if(bool_and(recent.has_xg), {{ compute_share_pct('recent.xgf', 'recent.xga', true) }}, null)
        as xgf_pct,
    {{ compute_share_pct('recent.gf', 'recent.ga', true) }} as gf_pct
from team_games as latest
inner join team_games as recent using (season, game_type, team)
where recent.game_number between latest.game_number - 9 and latest.game_number
group by all
order by season, game_type, team, latest.game_number
