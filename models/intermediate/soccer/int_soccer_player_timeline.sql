-- The share of the team's recent matches that a player appeared in: from appearances by year or, as
-- a proxy, from caps gained since an earlier squad.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

history as (
    select * from {{ ref('int_soccer_team_history') }}
),

prior_records as (
    select * from {{ ref('int_soccer_record_before_cutoff') }}
),

-- A player with no row for a year that the team's file covers has 0 appearances in that year.
covered_years as (
    select
        edition,
        team_key,
        year,
        max(date) as counted_until
    from prior_records
    where kind = 'timeline'
    group by all
),

team_years as (
    select
        covered_years.edition,
        covered_years.team_key,
        sum(0.5 ** (year(history.cutoff) - covered_years.year)) as matches
    from covered_years
    inner join history
        on
            covered_years.edition = history.edition
            and covered_years.team_key = history.team_key
            and covered_years.year = year(history.date)
            and covered_years.counted_until >= history.date
    group by all
),

player_years as (
    select *
    from prior_records
    where kind = 'timeline'
    qualify row_number() over (partition by player_key, year order by date desc, revision desc) = 1
),

timelines as (
    select
        player_years.player_key,
        sum(player_years.appearances * 0.5 ** (year(player_years.cutoff) - player_years.year))
        / max(team_years.matches) as share
    from player_years
    inner join team_years using (edition, team_key)
    group by all
),

earlier_squads as (
    select
        squads.player_key,
        squads.edition,
        squads.team_key,
        earlier.cutoff as earlier_cutoff,
        squads.caps - earlier.caps as caps_gained
    from squads
    inner join squads as earlier
        on
            squads.team_key = earlier.team_key
            and squads.cutoff - earlier.cutoff between 180 and 5 * 365
            and list_has_any(squads.name_rotations, earlier.name_rotations)
            and coalesce(abs(squads.birth_date - earlier.birth_date) <= 400, true)
    where caps_gained >= 0
    qualify rank() over (partition by squads.player_key order by earlier.cutoff desc) = 1
),

caps_gains as (
    select
        earlier_squads.player_key,
        max(earlier_squads.caps_gained) / count(distinct history.date) as share
    from earlier_squads
    inner join history using (edition, team_key)
    where history.date >= earlier_squads.earlier_cutoff
    group by all
    -- Exclude a name that matches several players with different caps in the earlier squad.
    having count(distinct earlier_squads.caps_gained) = 1
)

select
    player_key,
    coalesce(timelines.share, caps_gains.share) as timeline_share,
    timelines.share is null as is_timeline_stand_in
from timelines
full outer join caps_gains using (player_key)
where player_key is not null
