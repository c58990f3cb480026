-- Names that were not matched exactly, and rows that the forecasts excluded.
with tournaments as (
    select * from {{ ref('mart_soccer_tournament') }}
),

team_rows as (
    select distinct
        edition,
        team_key,
        team
    from {{ ref('int_soccer_squad') }}
),

fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

matches as (
    select * from {{ ref('int_soccer_team_match') }}
),

history as (
    select * from {{ ref('int_soccer_team_history') }}
),

outcomes as (
    select * from {{ ref('int_soccer_player_outcome') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
),

name_matches as (
    select
        *,
        kind not in ('goal', 'appearance', 'confirmed_lineup') and date >= cutoff as is_too_late
    from {{ ref('int_soccer_name_match') }}
),

problems as (
    select
        name_matches.edition,
        team_rows.team,
        name_matches.kind,
        name_matches.spelling as name,
        if(name_matches.is_too_late, 'too_late', name_matches.status) as problem,
        name_matches.candidates,
        -- A past scorer with no candidate is usually not in the squad, and needs no review.
        name_matches.is_in_squad or name_matches.candidates is not null
        or name_matches.kind in ('predicted_lineup', 'injury', 'npxg', 'timeline') as needs_a_look
    from name_matches
    inner join team_rows using (edition, team_key)
    where problem not in ('matched', 'ruled_out')
    union all by name
    select
        team_rows.edition,
        team_rows.team,
        'squad' as kind,
        team_rows.team as name,
        'no_fixtures' as problem
    from team_rows
    anti join fixtures using (edition, team_key)
    union all by name
    select
        fixtures.edition,
        fixtures.team,
        'fixture' as kind,
        fixtures.team as name,
        'no_squad' as problem
    from fixtures
    anti join team_rows using (edition, team_key)
    where fixtures.is_group_match
    union all by name
    select
        fixtures.edition,
        fixtures.team,
        'fixture' as kind,
        fixtures.team as name,
        'no_history' as problem
    from fixtures
    anti join history using (edition, team_key)
    where fixtures.is_group_match
    union all by name
    select distinct
        fixtures.edition,
        fixtures.team,
        'goal' as kind,
        fixtures.date::varchar as name,
        'wrong_goal_count' as problem
    from fixtures
    inner join outcomes using (edition, date, opponent_key)
    where fixtures.goals is not null and outcomes.goals is null
    union all by name
    select
        records.team,
        records.kind,
        records.team as name,
        'unknown_team' as problem
    from records
    anti join matches using (team_key)
    union all by name
    select
        records.team,
        records.kind,
        records.date::varchar as name,
        'no_such_match' as problem
    from records
    semi join matches using (team_key)
    anti join matches as same_day using (team_key, date)
    where records.kind in ('goal', 'appearance', 'confirmed_lineup')
)

select
    coalesce(tournaments.tournament, '') as tournament,
    tournaments.year,
    problems.team,
    problems.kind,
    problems.name,
    problems.problem,
    max(problems.candidates) as candidates,
    count(*) as row_count,
    bool_or(coalesce(problems.needs_a_look, true)) as needs_a_look
from problems
left join tournaments on problems.edition = tournaments.edition
group by all
