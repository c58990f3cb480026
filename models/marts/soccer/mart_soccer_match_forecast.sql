with forecasts as (
    select * from {{ source('soccer_fits', 'soccer_match_forecast') }}
),

squads as (
    select * from {{ ref('int_soccer_squad') }}
),

fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

outcomes as (
    select * from {{ ref('int_soccer_player_outcome') }}
)

select
    squads.tournament,
    squads.year,
    squads.team,
    squads.player,
    squads.position,
    squads.shirt_number,
    fixtures.opponent,
    fixtures.is_group_match,
    fixtures.goals is not null as is_played,
    forecasts.* exclude (opponent_key),
    outcomes.goals::integer as goals
from forecasts
inner join outcomes using (player_key, date, opponent_key)
inner join squads using (player_key)
inner join fixtures
    on
        squads.edition = fixtures.edition
        and squads.team_key = fixtures.team_key
        and forecasts.date = fixtures.date
        and forecasts.opponent_key = fixtures.opponent_key
