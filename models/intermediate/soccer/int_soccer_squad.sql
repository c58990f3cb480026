-- Each squad, with the first and last day of its tournament. A file with at least 16 players of a
-- team replaces that squad, and a file with fewer merges into it by player.
with squads as (
    select
        *,
        {{ normalize_name('tournament') }} as tournament_key
    from {{ ref('stg_soccer__squad') }}
),

teams as (
    select * from {{ ref('int_soccer_team_name') }}
),

squad_rows as (
    select
        squads.*,
        teams.team_key,
        squads.tournament_key || ' ' || squads.year as edition,
        {{ tokenize_name('squads.player') }} as words,
        coalesce(list_min({{ list_name_rotations('words') }}), squads.player) as name_key,
        concat_ws('|', squads.player, squads.shirt_number, squads.birth_date) as identity_key
    from squads
    inner join teams
        on squads.team = teams.spelling and make_date(squads.year, 6, 1) = teams.date
),

counted_rows as (
    select
        *,
        count(distinct identity_key) over (partition by edition, team_key, revision) >= 16
            as is_complete_squad,
        count(distinct identity_key) over (partition by edition, team_key, revision, name_key) > 1
            as has_namesake
    from squad_rows
),

current_rows as (
    select *
    from counted_rows
    qualify revision >= max(if(is_complete_squad, revision, 0)) over (partition by edition, team_key)
),

-- A name identifies a player, unless one file lists two players of that name.
keyed_rows as (
    select
        *,
        if(
            bool_or(has_namesake) over (partition by edition, team_key, name_key),
            identity_key,
            name_key
        ) as merge_key
    from current_rows
),

-- arg_max skips nulls, so an empty cell keeps the value of an earlier file.
latest as (
    select
        edition,
        tournament_key,
        year,
        team_key,
        arg_min(tournament, (revision, tournament)) as tournament,
        arg_min(team, (revision, team)) as team,
        arg_min(player, revision) as player,
        arg_max(position, (revision, position)) as position,
        arg_max(shirt_number, revision) as shirt_number,
        arg_max(birth_date, revision) as birth_date,
        arg_max(caps, (revision, caps)) as caps
    from keyed_rows
    group by edition, tournament_key, year, team_key, merge_key
),

match_days as (
    select
        tournament_key,
        date,
        date - lag(date) over (partition by tournament_key order by date) as days_since_previous_match
    from {{ ref('int_soccer_team_match') }}
    group by tournament_key, date
),

date_ranges as (
    select
        tournament_key,
        date as cutoff,
        least(lead(date) over (partition by tournament_key order by date) - 1, date + 60)
            as last_day
    from match_days
    where coalesce(days_since_previous_match > 45, true)
),

-- A tournament may span two calendar years, or be postponed by a year and keep its name.
editions as (
    select
        latest.edition,
        mode(latest.tournament order by latest.tournament) as tournament,
        arg_min(
            { 'cutoff': date_ranges.cutoff, 'last_day': date_ranges.last_day },
            (year(date_ranges.cutoff) != latest.year, date_ranges.cutoff)
        ) as date_range
    from latest
    left join date_ranges
        on
            latest.tournament_key = date_ranges.tournament_key
            and year(date_ranges.last_day) >= latest.year
            and year(date_ranges.cutoff) <= latest.year + 1
    group by all
)

select
    latest.edition,
    latest.tournament_key,
    editions.tournament,
    latest.year,
    struct_extract(editions.date_range, 'cutoff') as cutoff,
    struct_extract(editions.date_range, 'last_day') as last_day,
    latest.team_key,
    mode(latest.team order by latest.team) over (
        partition by latest.edition, latest.team_key
    ) as team,
    concat_ws(
        '|', latest.edition, latest.team_key, latest.player, latest.shirt_number, latest.birth_date
    ) as player_key,
    latest.player,
    {{ tokenize_name('latest.player') }} as words,
    {{ list_name_rotations('words') }} as name_rotations,
    latest.position,
    latest.shirt_number,
    latest.birth_date,
    latest.caps
from latest
inner join editions on latest.edition = editions.edition
qualify row_number() over (partition by player_key order by latest.caps, latest.position) = 1
