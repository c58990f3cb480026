-- Days since each team's previous game, capped at 5. A team with no previous game gets 5.
with team_games as (
    select
        game_id,
        game_date,
        unnest([true, false]) as is_home,
        unnest([home_team, away_team]) as team
    from {{ ref('dim_game') }}
),

team_rest as (
    select
        *,
        least(game_date - max(game_date) over prior_dates, 5)::integer as rest_days
    from team_games
    window prior_dates as (
        partition by team order by game_date
        range between unbounded preceding and interval 1 day preceding
    )
)

select
    game_id,
    max(rest_days) filter (where is_home) as home_rest_days,
    max(rest_days) filter (where not is_home) as away_rest_days
from team_rest
group by game_id
