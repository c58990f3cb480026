-- Each squad player's start, minutes and goals per tournament match. Null means unknown.
with fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

squads as (
    select * from {{ ref('int_soccer_squad') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
),

name_matches as (
    select * from {{ ref('int_soccer_name_match') }}
),

by_team as (
    select
        date,
        team_key,
        count(*) filter (where kind = 'goal') as listed_goals,
        count(*) filter (where kind = 'appearance' and starter) >= 11 as has_lineup
    from records
    group by all
),

by_player as (
    select
        name_matches.player_key,
        records.date,
        count(*) filter (where records.kind = 'goal') as goals,
        count(*) filter (where records.is_penalty) as penalty_goals,
        bool_or(records.starter) filter (where records.kind = 'appearance') as started,
        max(records.minutes) filter (where records.kind = 'appearance') as minutes
    from name_matches
    inner join records on name_matches.record_id = records.record_id
    where name_matches.is_in_squad
    group by all
),

joined as (
    select
        squads.edition,
        squads.player_key,
        fixtures.date,
        fixtures.opponent_key,
        by_team.has_lineup,
        by_player.* exclude (player_key, date),  -- noqa: RF02
        fixtures.goals = 0 or fixtures.goals = by_team.listed_goals as has_scorers,
        fixtures.goals > 0 as team_scored
    from squads
    inner join fixtures on squads.edition = fixtures.edition and squads.team_key = fixtures.team_key
    left join by_team on fixtures.date = by_team.date and fixtures.team_key = by_team.team_key
    left join by_player
        on squads.player_key = by_player.player_key and fixtures.date = by_player.date
)

select
    edition,
    player_key,
    date,
    opponent_key,
    if(has_scorers, coalesce(goals, 0) * team_scored::integer, null) as goals,
    if(has_scorers, coalesce(penalty_goals, 0) * team_scored::integer, null) as penalty_goals,
    if(has_lineup, coalesce(started, false), null) as started,
    if(has_lineup, if(started is null, 0, if(minutes > 90, 90, minutes)), null) as minutes
from joined
