-- Each match from each side's point of view, merged across files, without superseded editions.
with results as (
    select * from {{ ref('stg_soccer__result') }}
),

teams as (
    select * from {{ ref('int_soccer_team_name') }}
),

tournaments as (
    select
        tournament,
        {{ normalize_name('tournament') }} as tournament_key
    from (select distinct results.tournament from results)
),

matches as materialized (
    select
        results.*,
        tournaments.tournament_key,
        home.team_key as home_key,
        away.team_key as away_key,
        results.home_score || '-' || results.away_score as score
    from results
    inner join tournaments on results.tournament = tournaments.tournament
    inner join teams as home on results.home_team = home.spelling and results.date = home.date
    inner join teams as away on results.away_team = away.spelling and results.date = away.date
),

superseded_matches as (
    {{ select_superseded_matches('matches') }}
),

team_rows as (
    select
        matches.revision,
        matches.date,
        matches.tournament_key,
        matches.group_label,
        unnest([matches.home_key, matches.away_key]) as team_key,
        unnest([matches.away_key, matches.home_key]) as opponent_key,
        unnest([matches.home_team, matches.away_team]) as team,
        unnest([matches.away_team, matches.home_team]) as opponent,
        unnest([matches.home_score, matches.away_score]) as goals,
        -- If `neutral` is null, a team is at home only when `country` equals its name.
        unnest([1, -1]) * coalesce(
            (not matches.neutral)::integer,
            (lower(matches.country) = lower(matches.home_team))::integer
            - (lower(matches.country) = lower(matches.away_team))::integer,
            0
        ) as venue
    from matches
    anti join superseded_matches using (revision, date, home_key, away_key)
),

-- A row with a score takes precedence over a later revision without one.
latest as (
    select *
    from team_rows
    qualify row_number() over (
        partition by date, team_key, opponent_key order by goals is null, -revision, goals
    ) = 1
),

-- Matches that a later revision moved by a few days, or whose placeholder opponent it replaced.
replaced as (
    select
        older.date,
        unnest([older.team_key, older.opponent_key]) as team_key,
        unnest([older.opponent_key, older.team_key]) as opponent_key
    from latest as older
    inner join latest as newer
        on
            older.team_key = newer.team_key
            and older.tournament_key = newer.tournament_key
            and older.revision < newer.revision
            and abs(older.date - newer.date) <= case
                when older.opponent_key = newer.opponent_key then if(older.goals is null, 10, 1)
                when older.goals is null then 0
            end
)

select latest.* exclude (revision)  -- noqa: RF02
from latest
anti join replaced using (date, team_key, opponent_key)
