-- Quality of teammates (qot) and of competition (qoc): the season metrics of the other skaters on the
-- ice, averaged over a player's 5v5 time.
{{ config(materialized='by_season') }}

with players as (
    select
        season,
        game_type,
        player_id,
        player_name,
        position,
        team,
        games_played,
        games_without_shifts,
        toi_seconds,
        -- Null for all skaters while any game is unscored, or the averages would omit some skaters.
        if(max(games_without_xg) over (partition by season, game_type) = 0, xgf_pct, null) as xgf_pct,
        cf_pct,
        toi_seconds / nullif(games_played - games_without_shifts, 0) as toi_per_game
    from {{ ref('mart_skater_season') }}
    where strength = '5v5'
),

matchups as (
    select
        season,
        game_type,
        unnest([home_skater_ids, away_skater_ids]) as skater_ids,
        hash(game_type, skater_ids) as unit_hash,
        hash(game_type, unnest([away_skater_ids, home_skater_ids])) as opponent_unit_hash,
        duration_seconds
    from {{ ref('fct_stint') }}
    where {{ classify_side_strength('true') }} = '5v5'
),

-- Five-skater units recur across many stints, so players are joined once per unit.
members as (
    select *
    from (
        select
            season,
            game_type,
            unit_hash,
            sum(duration_seconds) as seconds,
            unnest(any_value(skater_ids)) as player_id
        from matchups
        group by season, game_type, unit_hash
    )
    inner join players using (season, game_type, player_id)
),

units as (
    select
        season,
        unit_hash,
        sum(xgf_pct) as sum_xgf_pct,
        count(xgf_pct) as count_xgf_pct,
        sum(cf_pct) as sum_cf_pct,
        count(cf_pct) as count_cf_pct,
        sum(toi_per_game) as sum_toi_per_game,
        count(toi_per_game) as count_toi_per_game
    from members
    group by all
),

opponent_totals as (
    select
        matchups.season,
        matchups.unit_hash,
        sum(matchups.duration_seconds * units.sum_xgf_pct) as sum_xgf_pct,
        sum(matchups.duration_seconds * units.count_xgf_pct) as count_xgf_pct,
        sum(matchups.duration_seconds * units.sum_cf_pct) as sum_cf_pct,
        sum(matchups.duration_seconds * units.count_cf_pct) as count_cf_pct,
        sum(matchups.duration_seconds * units.sum_toi_per_game) as sum_toi_per_game,
        sum(matchups.duration_seconds * units.count_toi_per_game) as count_toi_per_game
    from matchups
    inner join units on matchups.season = units.season and matchups.opponent_unit_hash = units.unit_hash
    group by all
),

quality_averages as (
    select
        season,
        members.game_type,
        members.player_id,
        {{ average_over_teammates('members.xgf_pct', 'units.sum_xgf_pct', 'units.count_xgf_pct', 'members.seconds') }}
            as qot_xgf_pct,
        {{ safe_divide('opponent_totals.sum_xgf_pct', 'opponent_totals.count_xgf_pct', pooled=true) }}
            as qoc_xgf_pct,
        {{ average_over_teammates('members.cf_pct', 'units.sum_cf_pct', 'units.count_cf_pct', 'members.seconds') }}
            as qot_cf_pct,
        {{ safe_divide('opponent_totals.sum_cf_pct', 'opponent_totals.count_cf_pct', pooled=true) }}
            as qoc_cf_pct,
        {{ average_over_teammates(
            'members.toi_per_game', 'units.sum_toi_per_game', 'units.count_toi_per_game', 'members.seconds'
        ) }}
            as qot_toi_per_game,
        {{ safe_divide('opponent_totals.sum_toi_per_game', 'opponent_totals.count_toi_per_game', pooled=true) }}
            as qoc_toi_per_game
    from members
    inner join units using (season, unit_hash)
    inner join opponent_totals using (season, unit_hash)
    group by season, members.game_type, members.player_id
)

select *
from players
inner join quality_averages using (season, game_type, player_id)
order by season, game_type, player_id
