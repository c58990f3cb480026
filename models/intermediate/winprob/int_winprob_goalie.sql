-- Each dressed goalie's totals before the game. depth_rank is 1 for the starter and 2 for the backup.
with goalies as (
    select
        *,
        is_played and started_lineup_game as did_start,
        {{ compute_decay_time('player_id') }} as decay_time
    from {{ ref('int_winprob_lineup') }}
    where is_goalie
),

goalie_histories as (
    select
        *,
        {{ compute_decayed_sum('xg_faced - goals_against', half_life=100) }} as goals_saved_before,
        {{ compute_decayed_sum('xg_faced', half_life=100) }} as xg_faced_before,
        {{ compute_decayed_sum('did_start::integer', half_life=10) }} as recent_starts,
        count(*) filter (where did_start and game_type = 'regular') over past_year
            as starts_in_past_year
    from goalies
    window
        prior_dates as ({{ build_prior_dates_window('player_id') }}),
        past_year as ({{ build_prior_dates_window('player_id', lookback='interval 365 day') }})
)

select
    game_id,
    is_home,
    player_id,
    row_number() over (
        partition by game_id, is_home
        order by
            did_start desc,
            -- A goalie seldom starts on consecutive nights.
            played_yesterday and started_lineup_game asc,
            if(is_back_to_back and not played_yesterday, 1, -1) * round(recent_starts, 6) asc,
            player_id asc
    ) as depth_rank,
    round(goals_saved_before, 4) as goals_saved_before,
    round(xg_faced_before, 4) as xg_faced_before,
    starts_in_past_year,
    shots_faced,
    goals_against
from goalie_histories
