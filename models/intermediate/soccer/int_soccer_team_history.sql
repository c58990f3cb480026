-- Results in the 20 years before each tournament: the training rows of the team strength fit, and
-- the denominators of players' caps and goals.
with editions as (
    select distinct
        edition,
        tournament_key,
        cutoff
    from {{ ref('int_soccer_squad') }}
),

matches as (
    select * from {{ ref('int_soccer_team_match') }}
),

listed_goals as (
    select
        date,
        team_key,
        count(*) filter (where player is not null or is_own_goal) as goals,
        count(*) filter (where is_penalty) as penalty_goals,
        count(*) filter (where is_own_goal) as own_goals
    from {{ ref('int_soccer_record') }}
    where kind = 'goal'
    group by all
)

select
    editions.edition,
    editions.cutoff,
    matches.date,
    matches.team_key,
    matches.opponent_key,
    matches.goals,
    greatest(matches.venue, 0) as is_home,
    greatest(-matches.venue, 0) as is_away,
    (matches.tournament_key = 'friendly')::integer as is_friendly,
    (matches.tournament_key = editions.tournament_key)::integer as is_same_tournament,
    (editions.cutoff - matches.date) / 365.25 as years_ago,
    0.5 ** (years_ago / 3) as weight,
    row_number() over (
        partition by editions.edition, matches.team_key
        order by matches.date desc, matches.opponent_key asc
    ) as matches_ago,
    -- Null where the scorers are not all known, as in most friendlies.
    if(listed_goals.goals = matches.goals, listed_goals.penalty_goals, null) as penalty_goals,
    if(listed_goals.goals = matches.goals, listed_goals.own_goals, null) as own_goals
from editions
inner join matches on matches.date between editions.cutoff - 20 * 365 and editions.cutoff - 1
left join listed_goals
    on matches.date = listed_goals.date and matches.team_key = listed_goals.team_key
where matches.goals is not null
