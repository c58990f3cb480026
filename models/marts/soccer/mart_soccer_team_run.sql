with runs as (
    select * from {{ source('soccer_fits', 'soccer_team_run') }}
),

tournaments as (
    select * from {{ ref('mart_soccer_tournament') }}
),

fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
)

select
    tournaments.tournament,
    tournaments.year,
    fixtures.team,
    fixtures.group_number,
    runs.* exclude (edition, team_key)  -- noqa: RF02
from runs
inner join tournaments on runs.edition = tournaments.edition
inner join fixtures on runs.edition = fixtures.edition and runs.team_key = fixtures.team_key
where fixtures.match_number = 1
