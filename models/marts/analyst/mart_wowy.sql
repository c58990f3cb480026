{{ config(materialized='by_season') }}

with players as (
    select * from {{ ref('mart_skater_season') }}
    where strength = 'all'
),

unit_members as (
    select
        * exclude (game_ids),
        unnest(skater_ids) as player_id
    from {{ ref('int_skater_unit_season') }}
),

-- The row that pairs a player with himself holds his season totals with that team.
pairs as (
    select
        season,
        game_type,
        team,
        player_id,
        teammate_id,
        {{ sum_columns(['toi_seconds'] + get_share_columns()) }}
    from (
        select
            *,
            unnest(skater_ids) as teammate_id
        from unit_members
    )
    group by all
),

season_totals as (
    select * from pairs
    where player_id = teammate_id
),

pair_totals as (
    select
        pairs.season,
        pairs.game_type,
        pairs.team,
        pairs.player_id,
        players.player_name,
        players.position,
        pairs.teammate_id,
        teammates.player_name as teammate_name,
        teammates.position as teammate_position,
        pairs.toi_seconds,
        player_totals.toi_seconds - coalesce(pairs.toi_seconds, 0) as player_apart_toi_seconds,
        teammate_totals.toi_seconds - coalesce(pairs.toi_seconds, 0) as teammate_apart_toi_seconds,
        pairs.cf,
        player_totals.cf - coalesce(pairs.cf, 0) as player_apart_cf,
        teammate_totals.cf - coalesce(pairs.cf, 0) as teammate_apart_cf,
        pairs.ca,
        player_totals.ca - coalesce(pairs.ca, 0) as player_apart_ca,
        teammate_totals.ca - coalesce(pairs.ca, 0) as teammate_apart_ca,
        pairs.gf,
        player_totals.gf - coalesce(pairs.gf, 0) as player_apart_gf,
        teammate_totals.gf - coalesce(pairs.gf, 0) as teammate_apart_gf,
        pairs.ga,
        player_totals.ga - coalesce(pairs.ga, 0) as player_apart_ga,
        teammate_totals.ga - coalesce(pairs.ga, 0) as teammate_apart_ga,
        pairs.xgf,
        {{ subtract_xg('player_totals.xgf', 'pairs.xgf') }} as player_apart_xgf,
        {{ subtract_xg('teammate_totals.xgf', 'pairs.xgf') }} as teammate_apart_xgf,
        pairs.xga,
        {{ subtract_xg('player_totals.xga', 'pairs.xga') }} as player_apart_xga,
        {{ subtract_xg('teammate_totals.xga', 'pairs.xga') }} as teammate_apart_xga
    from pairs
    inner join season_totals as player_totals
        on
            (pairs.season, pairs.game_type, pairs.team, pairs.player_id)
            = (player_totals.season, player_totals.game_type, player_totals.team, player_totals.player_id)
    inner join season_totals as teammate_totals
        on
            (pairs.season, pairs.game_type, pairs.team, pairs.teammate_id)
            = (teammate_totals.season, teammate_totals.game_type, teammate_totals.team, teammate_totals.player_id)
    left join players
        on
            (pairs.season, pairs.game_type, pairs.player_id)
            = (players.season, players.game_type, players.player_id)
    left join players as teammates
        on
            (pairs.season, pairs.game_type, pairs.teammate_id)
            = (teammates.season, teammates.game_type, teammates.player_id)
    where pairs.player_id != pairs.teammate_id
)

select
    *,
    {{ select_share_rates(pooled=false) }},
    {{ compute_share_pct('player_apart_cf', 'player_apart_ca', pooled=false) }} as player_apart_cf_pct,
    {{ compute_share_pct('player_apart_gf', 'player_apart_ga', pooled=false) }} as player_apart_gf_pct,
    {{ compute_share_pct('player_apart_xgf', 'player_apart_xga', pooled=false) }} as player_apart_xgf_pct,
    {{ compute_share_pct('teammate_apart_cf', 'teammate_apart_ca', pooled=false) }} as teammate_apart_cf_pct,
    {{ compute_share_pct('teammate_apart_gf', 'teammate_apart_ga', pooled=false) }} as teammate_apart_gf_pct,
    {{ compute_share_pct('teammate_apart_xgf', 'teammate_apart_xga', pooled=false) }} as teammate_apart_xgf_pct
from pair_totals
order by season, game_type, player_id, teammate_id
