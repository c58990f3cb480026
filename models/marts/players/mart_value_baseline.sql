-- Goals per win and goals per penalty, estimated from the regular seasons of each pool.
with team_seasons as (
    select
        season,
        team,
        count_if(strength = 'all') as games,
        sum(if(strength = 'all', gf - ga, 0)) as goal_difference,
        sum(if(strength = 'all', wins - 0.5, 0)) as wins_above_even,
        sum(if(strength = 'all', pp_opportunities, 0)) as power_plays,
        sum(if(strength = 'pp', gf - ga, 0)) as power_play_margin
    from {{ ref('mart_team_game') }}
    where game_type = 'regular'
    group by all
)

-- Priors of 6 goals per win (weighted as one team-season) and 0.18 goals per penalty (weighted as
-- 50 power plays) stabilize the estimates when there are few games.
select
    pool.season,
    (sum(team_seasons.games) / 2)::integer as games,
    (sum(team_seasons.goal_difference ^ 2) + 1500)
    / (sum(team_seasons.goal_difference * team_seasons.wins_above_even) + 1500 / 6) as goals_per_win,
    (sum(team_seasons.power_play_margin) + 50 * 0.18)
    / (sum(team_seasons.power_plays) + 50) as goals_per_penalty
from team_seasons
inner join {{ ref('int_season_pool') }} as pool on team_seasons.season = pool.member_season
group by pool.season
order by pool.season
