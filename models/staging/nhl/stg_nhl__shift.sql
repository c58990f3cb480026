-- Shifts from the selected revisions of each game's chart and HTML reports, in one schema. Chart rows
-- with a type_code other than 517 are goals, and are excluded.
with charts as not materialized (
    select * from {{ source('nhl', 'shift') }}
),

reports as not materialized (
    select * from {{ source('nhl', 'report_shift') }}
),

versions as (
    select * from {{ ref('stg_nhl__shift_version') }}
)

select
    charts.game_id,
    'chart' as shift_source,
    charts.team_id = games.home_team_id as is_home,
    charts.player_id,
    charts.period,
    charts.start_time,
    charts.end_time,
    charts.duration,
    charts.row_game_id != charts.game_id
    or charts.team_id not in (games.home_team_id, games.away_team_id) as is_of_another_game
from charts
semi join versions using (game_id, revision)
inner join {{ ref('stg_nhl__game') }} as games on charts.game_id = games.game_id
where charts.type_code = 517

union all

select
    reports.game_id,
    'report' as shift_source,
    reports.is_home,
    roster_spots.player_id,
    reports.period,
    reports.start_time,
    reports.end_time,
    reports.duration,
    false as is_of_another_game
from reports
semi join versions using (game_id, revision)
left join {{ ref('stg_nhl__roster_spot') }} as roster_spots using (game_id, is_home, sweater_number)
