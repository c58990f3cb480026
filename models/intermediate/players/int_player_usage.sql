-- Each player's ice time and event counts, by team, half (parity of game_id) and refit date.
-- A skater's events are counted only in games with shifts, to match the ice time that divides them.
{{ config(materialized='by_season') }}

with appearances as (
    select
        game_id,
        season,
        game_type,
        game_date,
        team,
        player_id,
        position,
        has_shifts,
        sum(toi_seconds) filter (where strength = 'all') as toi_seconds,
        sum(toi_seconds) filter (where strength = 'ev') as ev_seconds,
        sum(toi_seconds) filter (where strength = 'pp') as pp_seconds,
        sum(toi_seconds) filter (where strength = 'sh') as sh_seconds,
        sum(hits) filter (where has_shifts and strength = '5v5') as hits,
        sum(hits_taken) filter (where has_shifts and strength = '5v5') as hits_taken,
        sum(takeaways) filter (where has_shifts and strength = '5v5') as takeaways,
        sum(giveaways) filter (where has_shifts and strength = '5v5') as giveaways,
        sum(penalties_taken) filter (where has_shifts and strength = 'all') as penalties_taken,
        sum(penalties_drawn) filter (where has_shifts and strength = 'all') as penalties_drawn
    from {{ ref('mart_skater_game') }}
    group by all
    union all by name
    select
        game_id,
        season,
        game_type,
        game_date,
        team,
        player_id,
        position,
        has_shifts,
        toi_seconds
    from {{ ref('mart_goalie_game') }}
    where strength = 'all'
),

-- xg * (1 - xg) is the derivative of a shot's goal probability with respect to its log odds.
shot_exposures as (
    select
        game_id,
        player_id,
        sum(xg * (1 - xg)) as goals_per_log_odds
    from (
        select
            *,
            unnest([shooter_id, goalie_id]) as player_id
        from {{ ref('int_skill_design') }}
    )
    group by all
)

select
    appearances.season,
    appearances.game_type,
    appearances.team,
    player_id,
    (game_id % 2)::tinyint as half,
    {{ get_refit_date('appearances.game_date') }} as refit_date,
    arg_max(appearances.position, game_id) as position,
    min(game_id) as first_game_id,
    count(*)::integer as games_played,
    count_if(appearances.has_shifts)::integer as games_with_shifts,
    {% for column in [
        'toi_seconds', 'ev_seconds', 'pp_seconds', 'sh_seconds', 'hits', 'hits_taken', 'takeaways',
        'giveaways', 'penalties_taken', 'penalties_drawn',
    ] %}
        sum(appearances.{{ column }})::integer as {{ column }},
    {% endfor %}
    coalesce(sum(shot_exposures.goals_per_log_odds), 0) as goals_per_log_odds
from appearances
left join shot_exposures using (game_id, player_id)
group by all
