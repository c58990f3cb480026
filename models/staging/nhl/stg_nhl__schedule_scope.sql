-- The latest schedule revision that lists all games of a date, or of a team's season.
{{ config(materialized='ephemeral') }}

select
    game_date,
    season,
    team,
    max(revision) as revision
from {{ source('nhl', 'schedule_scope') }}
group by game_date, season, team
