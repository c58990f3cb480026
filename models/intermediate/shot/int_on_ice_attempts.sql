-- Each skater's 5v5 attempts and goals for and against in one game, and attempts while off the ice.
{{ config(materialized='by_game') }}

with attempts as (
    select * from {{ ref('fct_event') }}
    where
        is_attempt and home_skaters = 5 and away_skaters = 5
        and not home_net_empty and not away_net_empty and home_skater_ids is not null
),

game_counts as (
    select
        game_id,
        count_if(is_home) as home_attempts,
        count_if(not is_home) as away_attempts
    from attempts
    group by game_id
),

on_ice as (
    select
        game_id,
        unnest(home_skater_ids) as player_id,
        true as is_home_player,
        is_home as is_for,
        is_goal
    from attempts
    union all
    select
        game_id,
        unnest(away_skater_ids) as player_id,
        false as is_home_player,
        not is_home as is_for,
        is_goal
    from attempts
),

player_counts as (
    select
        game_id,
        player_id,
        bool_or(is_home_player) as is_home_player,
        count(*) filter (where is_for) as cf,
        count(*) filter (where not is_for) as ca,
        count(*) filter (where is_for and is_goal) as gf,
        count(*) filter (where not is_for and is_goal) as ga
    from on_ice
    where player_id is not null
    group by game_id, player_id
)

select
    player_counts.* exclude (is_home_player),
    (if(is_home_player, home_attempts, away_attempts) - cf)::bigint as off_cf,
    (if(is_home_player, away_attempts, home_attempts) - ca)::bigint as off_ca
from player_counts
inner join game_counts using (game_id)
