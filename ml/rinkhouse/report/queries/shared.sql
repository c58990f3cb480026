-- name: players
select player_id, player_name
from dim_player
where player_name is not null and player_id in (
    select player_id from mart_skater_season
    union
    select player_id from mart_goalie_season
)
order by player_name, player_id;

-- name: teams
select team, coalesce(arg_max(team_name, game_id), '') as team_name
from (
    select
        game_id,
        unnest([home_team, away_team]) as team,
        unnest([home_team_name, away_team_name]) as team_name
    from dim_game
)
where team in (select team from mart_team_season)
group by team
order by team;

-- name: last_game
select game_date::varchar from dim_game
order by game_date desc limit 1;
