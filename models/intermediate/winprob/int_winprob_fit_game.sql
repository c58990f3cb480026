-- The games that the win probability step fits and scores, with their score partition and result.
{{ config(materialized='view') }}

select
    matchups.game_id,
    matchups.season,
    matchups.game_date,
    matchups.is_played,
    matchups.is_playoff,
    matchups.overtime_skaters,
    matchups.home_team,
    matchups.away_team,
    matchups.team_xg,
    matchups.team_goals,
    matchups.lineup_points,
    matchups.lineup_attempts,
    matchups.rest,
    games.home_won,
    matchups.season || '-' || if(matchups.is_played, strftime(matchups.game_date, '%Y%m'), 'unplayed')
        as partition_name
from {{ ref('int_winprob_matchup') }} as matchups
left join {{ ref('dim_game') }} as games using (game_id)
