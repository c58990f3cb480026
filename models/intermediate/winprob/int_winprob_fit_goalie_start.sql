-- The beta-binomial model's training rows: each team's starter in each regular-season game.
{{ config(materialized='view') }}

select
    team_games.game_date,
    team_games.team,
    team_games.is_home,
    team_games.shots_on_goal,
    goalies.player_id as goalie_id,
    goalies.starts_in_past_year,
    goalies.shots_faced,
    goalies.goals_against
from {{ ref('int_winprob_team_form') }} as team_games
inner join {{ ref('int_winprob_goalie') }} as goalies using (game_id, is_home)
where team_games.is_played and team_games.game_type = 'regular' and goalies.depth_rank = 1
