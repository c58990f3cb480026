-- The players dressed for a game. An unplayed game gets the team's last line-up, with null statistics.
{{ config(materialized='ephemeral') }}

with team_games as (
    select * from {{ ref('int_winprob_team_form') }}
),

players as (
    select * from {{ ref('int_winprob_player_game') }}
)

select
    team_games.game_id,
    team_games.is_home,
    team_games.season,
    team_games.game_type,
    team_games.game_date,
    team_games.is_played,
    team_games.played_yesterday,
    team_games.is_back_to_back,
    team_games.opponent_strength,
    players.player_id,
    players.is_goalie,
    players.is_defender,
    players.is_starter as started_lineup_game,
    {% for column_name in [
        'goals', 'primary_assists', 'attempt_margin', 'shots_faced', 'goals_against', 'xg_faced'
    ] %}
        if(team_games.is_played, players.{{ column_name }}, null) as {{ column_name }}{{ ',' if not loop.last }}
    {% endfor %}
from team_games
inner join team_games as lineup_games
    on team_games.lineup_game_id = lineup_games.game_id and team_games.team = lineup_games.team
inner join players on lineup_games.game_id = players.game_id and lineup_games.is_home = players.is_home
