-- The game state at each whole minute and after each event; `_before` columns precede the event.
-- Signed columns are positive for the home team. `saving` is a goalie's estimated goals saved
-- above expected per xG faced, from earlier games and this game so far.
{{ config(materialized='by_game') }}

with moments as (
    select * from {{ ref('int_winprob_timeline') }}
),

games as (
    select * from {{ ref('int_winprob_matchup') }}
),

running_totals as (
    select * from {{ ref('int_winprob_running_total') }}
),

penalty_boxes as (
    select * from {{ ref('int_penalty_box') }}
),

states as (
    select
        moments.*,
        priors.penalty_shot_xg as prior_penalty_shot_xg,
        moments.lead - moments.goal_side as lead_before,
        moments.game_calls - moments.event_calls as game_calls_before,
        coalesce(moments.home_goalie_id = games.home_starter_id, true) as is_home_starter_in,
        coalesce(moments.away_goalie_id = games.away_starter_id, true) as is_away_starter_in,
        coalesce(moments.home_goalie_id, games.home_starter_id) as home_current_goalie_id,
        coalesce(moments.away_goalie_id, games.away_starter_id) as away_current_goalie_id,
        if(is_home_starter_in, totals.home_starter_shots, totals.home_backup_shots) as home_goalie_shots,
        if(is_home_starter_in, totals.home_starter_goals, totals.home_backup_goals) as home_goalie_goals,
        if(is_away_starter_in, totals.away_starter_shots, totals.away_backup_shots) as away_goalie_shots,
        if(is_away_starter_in, totals.away_starter_goals, totals.away_backup_goals) as away_goalie_goals,
        totals_before.game_xg as game_xg_before,
        totals_before.game_attempts as game_attempts_before,
        {{ estimate_goalie_saving(
            'games.home_starter_goals_saved', 'games.home_starter_xg_faced',
            'totals_before.home_starter_xg', 'totals_before.home_starter_goals'
        ) }} as home_starter_saving_before,
        {{ estimate_goalie_saving(
            'games.home_backup_goals_saved', 'games.home_backup_xg_faced',
            'totals_before.home_backup_xg', 'totals_before.home_backup_goals'
        ) }} as home_backup_saving_before,
        {{ estimate_goalie_saving(
            'games.away_starter_goals_saved', 'games.away_starter_xg_faced',
            'totals_before.away_starter_xg', 'totals_before.away_starter_goals'
        ) }} as away_starter_saving_before,
        {{ estimate_goalie_saving(
            'games.away_backup_goals_saved', 'games.away_backup_xg_faced',
            'totals_before.away_backup_xg', 'totals_before.away_backup_goals'
        ) }} as away_backup_saving_before,
        {{ compute_penalty_seconds_left('box_before.home_last_out', 'moments.game_seconds') }}
            as home_longest_penalty_before,
        {{ compute_penalty_seconds_left('box_before.home_next_to_last_out', 'moments.game_seconds') }}
        + home_longest_penalty_before as home_penalty_seconds_before,
        {{ compute_penalty_seconds_left('box_before.away_last_out', 'moments.game_seconds') }}
            as away_longest_penalty_before,
        {{ compute_penalty_seconds_left('box_before.away_next_to_last_out', 'moments.game_seconds') }}
        + away_longest_penalty_before as away_penalty_seconds_before,
        totals.game_xg,
        totals.game_attempts,
        {{ estimate_goalie_saving(
            'games.home_starter_goals_saved', 'games.home_starter_xg_faced',
            'totals.home_starter_xg', 'totals.home_starter_goals'
        ) }} as home_starter_saving,
        {{ estimate_goalie_saving(
            'games.home_backup_goals_saved', 'games.home_backup_xg_faced',
            'totals.home_backup_xg', 'totals.home_backup_goals'
        ) }} as home_backup_saving,
        {{ estimate_goalie_saving(
            'games.away_starter_goals_saved', 'games.away_starter_xg_faced',
            'totals.away_starter_xg', 'totals.away_starter_goals'
        ) }} as away_starter_saving,
        {{ estimate_goalie_saving(
            'games.away_backup_goals_saved', 'games.away_backup_xg_faced',
            'totals.away_backup_xg', 'totals.away_backup_goals'
        ) }} as away_backup_saving,
        {{ compute_penalty_seconds_left('box.home_last_out', 'moments.game_seconds') }}
            as home_longest_penalty,
        {{ compute_penalty_seconds_left('box.home_next_to_last_out', 'moments.game_seconds') }}
        + home_longest_penalty as home_penalty_seconds,
        {{ compute_penalty_seconds_left('box.away_last_out', 'moments.game_seconds') }}
            as away_longest_penalty,
        {{ compute_penalty_seconds_left('box.away_next_to_last_out', 'moments.game_seconds') }}
        + away_longest_penalty as away_penalty_seconds
    from moments
    inner join games using (game_id)
    cross join {{ ref('xg_prior') }} as priors
    left join running_totals as totals_before
        on moments.game_id = totals_before.game_id and moments.attempt_order_before = totals_before.event_order
    left join penalty_boxes as box_before
        on moments.game_id = box_before.game_id and moments.box_order_before = box_before.event_order
    left join running_totals as totals
        on moments.game_id = totals.game_id and moments.attempt_order = totals.event_order
    left join penalty_boxes as box
        on moments.game_id = box.game_id and moments.box_order = box.event_order
)

select
    game_id,
    moment::integer as moment,
    event_id,
    game_seconds::integer as game_seconds,
    event_type,
    home_current_goalie_id as home_goalie_id,
    away_current_goalie_id as away_goalie_id,
    is_home_starter_in,
    is_away_starter_in,
    coalesce(home_goalie_shots, 0)::smallint as home_goalie_shots,
    coalesce(home_goalie_goals, 0)::smallint as home_goalie_goals,
    coalesce(away_goalie_shots, 0)::smallint as away_goalie_shots,
    coalesce(away_goalie_goals, 0)::smallint as away_goalie_goals,
    round(if(is_home_starter_in, home_backup_saving, home_starter_saving), 5)::float as home_bench_saving,
    round(if(is_away_starter_in, away_backup_saving, away_starter_saving), 5)::float as away_bench_saving,

    lead::smallint as lead,
    -- Before the last ten minutes, or without a deficit, an empty net means a delayed penalty.
    coalesce(game_seconds >= 3000 and empty_net_side * lead < 0, false) as is_pulled,
    (penalty_shot_side * prior_penalty_shot_xg)::float as penalty_shot_xg,
    least(
        abs(away_penalty_seconds - home_penalty_seconds),
        greatest(home_longest_penalty, away_longest_penalty)
    )::integer as power_play_seconds,
    -- The mean skater advantage during power_play_seconds: 1 at 5-on-4, and up to 2.
    (
        (away_penalty_seconds - home_penalty_seconds) / greatest(power_play_seconds, 1)
    )::float as advantage,
    -- Power plays conceded minus power plays received, which predicts the next penalty call.
    game_calls::smallint as game_calls,
    round(coalesce(game_xg, 0), 4)::float as game_xg,
    round(coalesce(game_attempts, 0), 4)::float as game_attempts,
    round(if(is_home_starter_in, home_starter_saving, home_backup_saving), 5)::float
        as home_saving,
    round(if(is_away_starter_in, away_starter_saving, away_backup_saving), 5)::float
        as away_saving,

    lead_before::smallint as lead_before,
    coalesce(game_seconds >= 3000 and empty_net_side_before * lead_before < 0, false) as is_pulled_before,
    (penalty_shot_side_before * prior_penalty_shot_xg)::float as penalty_shot_xg_before,
    least(
        abs(away_penalty_seconds_before - home_penalty_seconds_before),
        greatest(home_longest_penalty_before, away_longest_penalty_before)
    )::integer as power_play_seconds_before,
    (
        (away_penalty_seconds_before - home_penalty_seconds_before) / greatest(power_play_seconds_before, 1)
    )::float as advantage_before,
    game_calls_before::smallint as game_calls_before,
    round(coalesce(game_xg_before, 0), 4)::float as game_xg_before,
    round(coalesce(game_attempts_before, 0), 4)::float as game_attempts_before,
    round(if(is_home_starter_in, home_starter_saving_before, home_backup_saving_before), 5)::float
        as home_saving_before,
    round(if(is_away_starter_in, away_starter_saving_before, away_backup_saving_before), 5)::float
        as away_saving_before
from states
order by game_id, moment
