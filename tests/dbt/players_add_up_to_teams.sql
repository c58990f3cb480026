-- Per game, player goals plus goals without a scorer must equal team goals, and skaters' time on ice
-- must equal the skater-seconds of the stints.
with signed_totals as (
    select
        game_id,
        goals,
        toi_seconds
    from {{ ref('mart_skater_game') }}
    where strength = 'all'
    union all by name
    select
        game_id,
        goals
    from {{ ref('mart_goalie_game') }}
    where strength = 'all'
    union all by name
    select
        game_id,
        1 as goals
    from {{ ref('mart_shot') }}
    where is_goal and shooter_id is null
    union all by name
    select
        game_id,
        -gf as goals
    from {{ ref('mart_team_game') }}
    where strength = 'all'
    union all by name
    select
        game_id,
        -duration_seconds * (home_skaters + away_skaters) as toi_seconds
    from {{ ref('fct_stint') }}
)

select
    game_id,
    sum(goals) as goal_difference,
    sum(toi_seconds) as toi_difference_seconds
from signed_totals
where {{ filter_untested_games() }}
group by game_id
having goal_difference != 0 or toi_difference_seconds != 0
