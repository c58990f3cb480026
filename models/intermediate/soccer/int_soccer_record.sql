-- Rows that name a player, with their team resolved and older versions dropped.
with teams as (
    select * from {{ ref('int_soccer_team_name') }}
),

records as (
    select * from {{ ref('int_soccer_record_revision') }}
),

resolved as materialized (
    select
        records.* exclude (home_team, away_team),  -- noqa: RF02
        teams.team_key,
        home.team_key as home_key,
        away.team_key as away_key
    from records
    inner join teams on records.team = teams.spelling and records.date = teams.date
    left join teams as home on records.home_team = home.spelling and records.date = home.date
    left join teams as away on records.away_team = away.spelling and records.date = away.date
),

goal_matches as (
    select
        revision,
        date,
        home_key,
        away_key,
        count(*) as score,
        '' as tournament_key
    from resolved
    where kind = 'goal'
    group by revision, date, home_key, away_key
),

superseded_matches as (
    {{ select_superseded_matches('goal_matches') }}
),

-- Goals have no key, so a later file replaces all goals of each match that it lists.
current_goals as (
    select resolved.*
    from resolved
    anti join superseded_matches using (revision, date, home_key, away_key)
    where resolved.kind = 'goal'
    qualify resolved.revision = max(resolved.revision) over (
        partition by resolved.date, list_sort([resolved.home_key, resolved.away_key])
    )
),

player_records as (
    select
        *,
        {{ normalize_name('player') }} as name_key,
        count(*) filter (where {{ is_soccer_starter() }}) over (
            partition by revision, kind, date, team_key
        ) >= 11 as is_complete_lineup
    from resolved
    where kind != 'goal'
),

-- Rows merge by player, and a complete line-up also replaces the team's earlier rows of its date.
current_player_records as (
    select * exclude (name_key, is_complete_lineup)
    from player_records
    qualify
        revision = max(revision) over (partition by kind, year, date, team_key, name_key)
        and revision >= max(if(is_complete_lineup, revision, 0)) over (
            partition by kind, date, team_key
        )
),

current_records as (
    select * from current_goals
    union all by name
    select * from current_player_records
)

select
    * exclude (home_key, away_key),
    row_number() over () as record_id
from current_records
