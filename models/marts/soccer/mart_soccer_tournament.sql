-- Each tournament that has a squad: its format, worked out from its group fixtures, and its state.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

editions as (
    select
        edition,
        tournament,
        year,
        cutoff,
        count(*) as players,
        not regexp_matches(tournament_key, 'euro|asiancup|goldcup') as has_third_place_match,
        regexp_matches(tournament_key, 'euro|asiancup|africa.*nations|afcon')
        or (contains(tournament_key, 'worldcup') and year >= 2026) as is_head_to_head_first
    from squads
    group by all
),

group_stages as (
    select
        edition,
        count(distinct team_key) as teams,
        max(group_number) as group_count,
        max(date) as last_day,
        -- The largest bracket that knocks out at least a fifth: 8 of 10, 16 of 24, 32 of 48.
        (2 ** floor(log2(0.8 * teams)))::integer as knockout_teams
    from fixtures
    where is_group_match
    group by edition
),

-- A team that first appears after the group stage is a placeholder, such as Winner of Group A.
progress as (
    select
        fixtures.edition,
        string_agg(distinct fixtures.team, ', ' order by fixtures.team) filter (
            where fixtures.group_number is null and fixtures.match_number = 1
            and coalesce(fixtures.date <= group_stages.last_day, true)
        ) as teams_without_group,
        count(fixtures.goals) filter (where not fixtures.is_group_match) / 2 as knockouts_played,
        count(fixtures.goals) = count(*) as has_every_score
    from fixtures
    left join group_stages on fixtures.edition = group_stages.edition
    group by all
),

goals as (
    select
        edition,
        count(*) as goals,
        count(player_key) as goals_matched
    from {{ ref('int_soccer_name_match') }}
    where kind = 'goal' and is_in_squad
    group by all
)

select
    editions.edition,
    editions.tournament,
    editions.year,
    editions.cutoff,
    editions.players,
    group_stages.teams,
    group_stages.group_count,
    group_stages.knockout_teams,
    editions.has_third_place_match,
    progress.teams_without_group,
    group_stages.teams is not null and progress.teams_without_group is null as has_forecast,
    coalesce(
        progress.has_every_score and progress.knockouts_played >= group_stages.knockout_teams - 1,
        false
    ) as is_finished,
    -- The method and its constants were chosen on tournaments before this year.
    editions.year >= 2010 as is_held_out,
    goals.goals,
    goals.goals_matched,
    editions.is_head_to_head_first
from editions
left join group_stages on editions.edition = group_stages.edition
left join progress on editions.edition = progress.edition
left join goals on editions.edition = goals.edition
