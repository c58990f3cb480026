-- Each squad player's caps and goals before the tournament's first day.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

-- Goal weights have a half-life of four years, and one match's goals weigh at most four in total.
history as (
    select
        *,
        0.5 ** (years_ago / 4) * least(1, 4 / greatest(goals, 1)) as goal_weight
    from {{ ref('int_soccer_team_history') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
),

name_matches as (
    select * from {{ ref('int_soccer_name_match') }}
),

scoring as (
    select
        name_matches.player_key,
        sum(history.goal_weight) filter (where not records.is_penalty) as recent_goals,
        sum(0.5 ** (history.years_ago / 2)) filter (where records.is_penalty) as recent_penalties,
        max(history.matches_ago) as matches_since_first_goal,
        min(history.years_ago) as years_since_goal
    from name_matches
    inner join records on name_matches.record_id = records.record_id
    inner join history
        on
            name_matches.edition = history.edition
            and name_matches.team_key = history.team_key
            and name_matches.date = history.date
    where name_matches.kind = 'goal' and history.penalty_goals is not null
    group by all
),

careers as (
    select
        squads.player_key,
        squads.edition,
        squads.team_key,
        coalesce((squads.cutoff - squads.birth_date) / 365.25, 27) as age,
        squads.caps,
        count(*) filter (where history.years_ago < age - 19.5) as matches_as_adult,
        count(*) filter (where history.years_ago < 2) as matches_in_two_years,
        max(history.date) as latest_result_date
    from squads
    left join history on squads.edition = history.edition and squads.team_key = history.team_key
    group by squads.player_key, squads.edition, squads.team_key, squads.caps, age
),

-- The matches that a player played are unknown, so caps are distributed evenly over the team's
-- latest `career_matches` matches.
career_spans as (
    select
        careers.*,
        scoring.* exclude (player_key),  -- noqa: RF02
        -- Missing caps are imputed from age, or from the matches since the player's first goal.
        coalesce(
            careers.caps,
            greatest(
                least(20, careers.matches_as_adult / 3), 0.6 * scoring.matches_since_first_goal
            )
        ) as assumed_caps,
        greatest(
            assumed_caps,
            least(4 * assumed_caps, careers.matches_as_adult),
            scoring.matches_since_first_goal,
            1
        ) as career_matches
    from careers
    left join scoring on careers.player_key = scoring.player_key
),

exposures as (
    select
        career_spans.player_key,
        sum(
            career_spans.assumed_caps / career_spans.career_matches * history.goal_weight
            * (history.goals - history.penalty_goals - history.own_goals)
        ) as team_goals_while_playing
    from career_spans
    inner join history on career_spans.edition = history.edition and career_spans.team_key = history.team_key
    where history.matches_ago <= career_spans.career_matches and history.years_ago < 12
    group by all
)

select
    career_spans.player_key,
    career_spans.age,
    career_spans.assumed_caps,
    career_spans.matches_as_adult,
    career_spans.matches_in_two_years,
    career_spans.years_since_goal,
    career_spans.latest_result_date,
    coalesce(career_spans.recent_goals, 0) as recent_goals,
    coalesce(career_spans.recent_penalties, 0) as recent_penalties,
    greatest(exposures.team_goals_while_playing, career_spans.recent_goals, 0) as team_goals_while_playing
from career_spans
left join exposures on career_spans.player_key = exposures.player_key
