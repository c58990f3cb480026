-- Each game's features at the opening faceoff. Team features are home minus away.

with skaters as (
    select
        *,
        -- Points above a new player's rate, so that a skater without history contributes 0.
        goals + primary_assists - if(is_defender, 0.1, 0.3) as points,
        -- One xG per game of opponent strength lowers a skater's attempt margin by about 3.
        attempt_margin + 3 * opponent_strength as attempts,
        {{ compute_decay_time('player_id') }} as decay_time
    from {{ ref('int_winprob_lineup') }}
    where not is_goalie
),

skater_form as (
    select
        game_id,
        if(is_home, 1, -1) as side,
        {{ compute_decayed_mean('points', half_life=100, prior_games=40) }} as points_form,
        {{ compute_decayed_mean('attempts', half_life=15, prior_games=10) }} as attempt_form
    from skaters
    window prior_dates as ({{ build_prior_dates_window('player_id') }})
),

lineups as (
    select
        game_id,
        sum(side * points_form) as lineup_points,
        sum(side * attempt_form) / 5 as lineup_attempts
    from skater_form
    group by game_id
),

goalies as (
    select
        game_id,
        max(player_id) filter (where is_home and depth_rank = 1) as home_starter_id,
        max(goals_saved_before) filter (where is_home and depth_rank = 1) as home_starter_goals_saved,
        max(xg_faced_before) filter (where is_home and depth_rank = 1) as home_starter_xg_faced,
        max(player_id) filter (where is_home and depth_rank = 2) as home_backup_id,
        max(goals_saved_before) filter (where is_home and depth_rank = 2) as home_backup_goals_saved,
        max(xg_faced_before) filter (where is_home and depth_rank = 2) as home_backup_xg_faced,
        max(player_id) filter (where not is_home and depth_rank = 1) as away_starter_id,
        max(goals_saved_before) filter (where not is_home and depth_rank = 1) as away_starter_goals_saved,
        max(xg_faced_before) filter (where not is_home and depth_rank = 1) as away_starter_xg_faced,
        max(player_id) filter (where not is_home and depth_rank = 2) as away_backup_id,
        max(goals_saved_before) filter (where not is_home and depth_rank = 2) as away_backup_goals_saved,
        max(xg_faced_before) filter (where not is_home and depth_rank = 2) as away_backup_xg_faced
    from {{ ref('int_winprob_goalie') }}
    group by game_id
)

select
    home.game_id,
    home.season,
    home.game_type,
    -- True when overtime is unlimited, which excludes the 2020 playoff round robin.
    {{ has_shootout('home.game_id', 'home.game_type') }} is false as is_playoff,
    -- The regular-season overtime format, also on playoff games, because rates are fitted by season.
    {{ get_overtime_skaters('home.game_id', "'regular'") }} as overtime_skaters,
    home.game_date,
    home.is_played,
    home.team as home_team,
    away.team as away_team,
    -- Rounded so that floating-point summation order cannot change an old game's fingerprint.
    round(home.xg_form - away.xg_form, 4) as team_xg,
    round(home.goal_form - away.goal_form, 4) as team_goals,
    round(coalesce(lineups.lineup_points, 0), 4) as lineup_points,
    round(coalesce(lineups.lineup_attempts, 0), 4) as lineup_attempts,
    away.is_back_to_back::integer - home.is_back_to_back::integer as rest,
    goalies.* exclude (game_id)
from {{ ref('int_winprob_team_form') }} as home
inner join {{ ref('int_winprob_team_form') }} as away using (game_id)
left join lineups using (game_id)
left join goalies using (game_id)
where home.is_home and not away.is_home
