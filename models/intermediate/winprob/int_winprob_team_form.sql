-- Each team's form and rest before each played or scheduled game, from earlier dates only.
with played_games as (
    select * from {{ ref('dim_game') }}
),

games as (
    select
        game_id,
        season,
        game_type,
        game_date,
        home_team,
        away_team,
        true as is_played
    from played_games
    union all
    select
        game_id,
        season,
        game_type,
        game_date,
        home_team,
        away_team,
        false as is_played
    from {{ ref('int_schedule') }}
    where
        not is_finished
        and coalesce(schedule_state, 'OK') not in ('CNCL', 'PPD')
        and season is not null
        and game_date is not null
        and home_team is not null
        and away_team is not null
        and game_id not in (select played_games.game_id from played_games)
),

team_games as (
    select
        game_id,
        season,
        game_type,
        game_date,
        unnest([home_team, away_team]) as team,
        unnest([true, false]) as is_home,
        is_played
    from games
),

totals as (
    select
        game_id,
        is_home,
        sum(shots_on_goal)::integer as shots_on_goal,
        2 * sum(adjusted_xg) - sum(sum(adjusted_xg)) over both_teams as xg_margin,
        2 * sum(goals) - sum(sum(goals)) over both_teams as goal_margin
    from {{ ref('int_winprob_player_game') }}
    group by game_id, is_home
    window both_teams as (partition by game_id)
),

team_game_totals as (
    select
        *,
        {{ compute_decay_time('team') }} as decay_time
    from team_games
    left join totals using (game_id, is_home)
),

raw_forms as (
    select
        *,
        {{ compute_decayed_mean('xg_margin', half_life=30, prior_games=10) }} as raw_form
    from team_game_totals
    window prior_dates as ({{ build_prior_dates_window('team') }})
),

-- opponent_strength is the other team's raw_form, times 1.5 to offset its shrinkage toward 0.
opponent_strengths as (
    select
        *,
        1.5 * (sum(raw_form) over (partition by game_id) - raw_form) as opponent_strength
    from raw_forms
)

select
    game_id,
    is_home,
    season,
    game_type,
    game_date,
    team,
    is_played,
    shots_on_goal,
    opponent_strength,
    {{ compute_decayed_mean('(xg_margin + opponent_strength)', half_life=30, prior_games=10) }} as xg_form,
    {{ compute_decayed_mean('(goal_margin + opponent_strength)', half_life=60, prior_games=10) }} as goal_form,
    coalesce(max(game_date) filter (where is_played) over prior_dates = game_date - 1, false)
        as played_yesterday,
    played_yesterday
    or not is_played and coalesce(max(game_date) over prior_dates = game_date - 1, false)
        as is_back_to_back,
    -- An unplayed game uses the line-up of the team's latest played game.
    if(is_played, game_id, arg_max(game_id, game_date) filter (where is_played) over prior_dates)
        as lineup_game_id
from opponent_strengths
window prior_dates as ({{ build_prior_dates_window('team') }})
