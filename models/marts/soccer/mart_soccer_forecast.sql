with forecasts as (
    select * from {{ source('soccer_fits', 'soccer_forecast') }}
),

squads as (
    select * from {{ ref('int_soccer_squad') }}
),

tournaments as (
    select * from {{ ref('mart_soccer_tournament') }}
),

outcomes as (
    select
        player_key,
        sum(goals) as goals
    from {{ ref('int_soccer_player_outcome') }}
    group by all
    having count(goals) = count(*)
)

select
    squads.tournament,
    squads.year,
    squads.team,
    squads.player,
    squads.position,
    squads.shirt_number,
    forecasts.*,
    if(tournaments.is_finished, outcomes.goals::integer, null) as goals
from forecasts
inner join squads on forecasts.player_key = squads.player_key
inner join tournaments on squads.edition = tournaments.edition
left join outcomes on forecasts.player_key = outcomes.player_key
