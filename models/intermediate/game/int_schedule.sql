-- The latest schedule entry of each regular-season and playoff game that has not been dropped.
with entries as (
    select * from {{ ref('stg_nhl__schedule') }}
),

scopes as (
    select * from {{ ref('stg_nhl__schedule_scope') }}
),

played_games as (
    select * from {{ ref('stg_nhl__game') }}
),

-- The last three digits of a playoff game_id are the round, the series and the game number.
decided_series as (
    select game_id // 10 as series_id
    from played_games
    where game_type = 'playoff' and home_score != away_score
    group by series_id, if(home_score > away_score, home_team, away_team)
    having count(*) >= 4
),

-- Games that a later schedule of the same scope omits, and the games of a decided series.
dropped_games as (
    select entries.game_id
    from entries
    inner join scopes on entries.game_date = scopes.game_date and entries.revision < scopes.revision
    union
    select entries.game_id
    from entries
    inner join scopes on entries.season = scopes.season and entries.revision < scopes.revision
    where scopes.team in (entries.home_team, entries.away_team)
    union
    select entries.game_id
    from entries
    inner join decided_series on entries.game_id // 10 = decided_series.series_id
)

select
    game_id,
    season,
    game_type,
    game_date,
    start_time_utc,
    home_team,
    away_team,
    game_state,
    schedule_state,
    is_finished
from entries
where
    is_finished
    or game_id in (select played_games.game_id from played_games)
    or game_id not in (select dropped_games.game_id from dropped_games)
