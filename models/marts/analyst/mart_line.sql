{{ config(materialized='by_season') }}

with players as (
    select * exclude (team) from {{ ref('mart_skater_season') }}
    where strength = 'all'
),

unit_members as (
    select
        *,
        unnest(skater_ids) as player_id
    from {{ ref('int_skater_unit_season') }}
),

-- Split each five-skater unit into a forward line and a defence pair.
unit_lines as (
    select
        unit_members.season,
        unit_members.game_type,
        unit_members.team,
        unit_members.skater_ids,
        if(players.position = 'D', 'pair', 'line') as line_type,
        list_sort(list(unit_members.player_id)) as player_ids
    from unit_members
    inner join players using (season, game_type, player_id)
    group by all
    having count(*) = if(line_type = 'pair', 2, 3)
),

line_totals as (
    select
        season,
        game_type,
        team,
        unit_lines.line_type,
        unit_lines.player_ids,
        list_unique(flatten(list(units.game_ids)))::integer as games_played,
        {{ sum_columns(['toi_seconds'] + get_share_columns()) }},
        {{ select_share_rates(pooled=true) }},
        {{ compute_per_60('cf', pooled=true) }} as cf60,
        {{ compute_per_60('ca', pooled=true) }} as ca60,
        {{ compute_per_60('gf', pooled=true) }} as gf60,
        {{ compute_per_60('ga', pooled=true) }} as ga60,
        {{ compute_per_60('xgf', pooled=true) }} as xgf60,
        {{ compute_per_60('xga', pooled=true) }} as xga60
    from unit_lines
    inner join {{ ref('int_skater_unit_season') }} as units using (season, game_type, team, skater_ids)
    group by season, game_type, team, unit_lines.line_type, unit_lines.player_ids
),

line_names as (
    select
        season,
        game_type,
        team,
        lines.player_ids,
        string_agg(coalesce(players.player_name, player_id::varchar), ', ' order by player_id)
            as player_names
    from (
        select
            *,
            unnest(player_ids) as player_id
        from line_totals
    ) as lines
    inner join players using (season, game_type, player_id)
    group by all
)

select
    season,
    game_type,
    team,
    line_totals.line_type,
    line_names.player_names,
    line_totals.* exclude (season, game_type, team, line_type)
from line_totals
inner join line_names using (season, game_type, team, player_ids)
order by season asc, game_type asc, team asc, line_totals.toi_seconds desc
