select
    games.game_id,
    games.season,
    games.game_type,
    games.game_date,
    games.home_team,
    games.away_team,
    games.home_starter_id as home_goalie_id,
    home_goalie.player_name as home_goalie_name,
    games.away_starter_id as away_goalie_id,
    away_goalie.player_name as away_goalie_name,
    minutes.probability as home_win_probability,
    1 - minutes.probability as away_win_probability
from {{ ref('int_winprob_matchup') }} as games
inner join {{ source('winprob', 'winprob_minute') }} as minutes using (game_id)
left join {{ ref('dim_player') }} as home_goalie on games.home_starter_id = home_goalie.player_id
left join {{ ref('dim_player') }} as away_goalie on games.away_starter_id = away_goalie.player_id
where not games.is_played and minutes.game_seconds = 0
order by games.game_date, games.game_id
