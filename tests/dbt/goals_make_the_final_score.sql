-- A team's goals must equal its final score, except in games where mart_data_quality reports that the
-- feed is inconsistent.
select
    teams.game_id,
    teams.team,
    teams.gf,
    teams.score
from {{ ref('mart_team_game') }} as teams
anti join (
    select * from {{ ref('mart_data_quality') }}
    where fault in ('score_mismatch', 'play_dropped', 'shot_of_wrong_team')
) as inconsistent_games using (game_id)
where
    teams.strength = 'all'
    and teams.gf != {{ exclude_shootout_goal('teams.score', 'teams.opponent_score', 'teams.last_period_type') }}
