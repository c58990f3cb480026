-- A tournament's matches, from each side. A group is a set of teams whose first matches are all
-- against each other, so the groups are the same whether or not the knockouts are in the file.
with editions as (
    select distinct
        edition,
        tournament_key,
        cutoff,
        last_day
    from {{ ref('int_soccer_squad') }}
),

matches as (
    select * from {{ ref('int_soccer_team_match') }}
),

fixtures as (
    select
        editions.edition,
        editions.cutoff,
        matches.*,
        row_number() over matches_to_date as match_number,
        list_sort(list(matches.opponent_key) over matches_to_date || [matches.team_key]) as teams_met
    from editions
    inner join matches
        on
            editions.tournament_key = matches.tournament_key
            and matches.date between editions.cutoff and editions.last_day
    window matches_to_date as (
        partition by editions.edition, matches.team_key order by matches.date, matches.opponent_key
    )
),

round_robins as (
    select
        edition,
        teams_met,
        min(group_label) as group_label,
        max(date) as last_day
    from fixtures
    where len(teams_met) >= 3
    group by all
    having count(*) = len(teams_met)
),

group_members as (
    select
        round_robins.*,
        fixtures.team_key
    from round_robins
    inner join fixtures using (edition, teams_met)
    qualify row_number() over (
        partition by fixtures.edition, fixtures.team_key order by len(fixtures.teams_met) desc
    ) = 1
),

-- Groups are numbered by label, or by their last match date if the file has no labels.
numbered_groups as (
    select
        edition,
        team_key,
        len(teams_met) as group_size,
        dense_rank() over (
            partition by edition order by len(group_label), upper(group_label), last_day, teams_met
        ) as group_number
    from group_members
)

select
    fixtures.* exclude (teams_met, group_label),  -- noqa: RF02
    numbered_groups.group_number,
    coalesce(fixtures.match_number < numbered_groups.group_size, false) as is_group_match
from fixtures
left join numbered_groups on fixtures.edition = numbered_groups.edition and fixtures.team_key = numbered_groups.team_key
