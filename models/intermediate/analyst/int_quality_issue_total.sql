-- Inconsistencies between a game's header and its events. Goals are counted before deduplication and
-- filtering, so a goal that a model loses fails a dbt test and is not reported as a feed fault.
{{ config(materialized='ephemeral') }}

with games as (
    select * from {{ ref('stg_nhl__game') }}
),

feed_totals as (
    select
        game_id,
        count(*) as event_count,
        count(*) filter (
            where events.event_type = 'goal'
            and events.period_type is distinct from 'SO'
            and events.team_id = games.home_team_id
        ) as home_goals,
        count(*) filter (
            where events.event_type = 'goal'
            and events.period_type is distinct from 'SO'
            and events.team_id = games.away_team_id
        ) as away_goals
    from {{ ref('int_event_with_corrections') }} as events
    inner join games using (game_id)
    where events.event_type is distinct from 'void'
    group by game_id
),

cleaned_totals as (
    select
        game_id,
        count(*) as event_count,
        count(*) filter (where is_on_goal and not is_shootout and is_home) as home_shots,
        count(*) filter (where is_on_goal and not is_shootout and not is_home) as away_shots
    from {{ ref('fct_event') }}
    group by game_id
)

select
    game_id,
    'score_mismatch' as fault,
    1 as occurrences,
    concat(
        'the goals make it ', feed_totals.home_goals, '-', feed_totals.away_goals,
        ' and the heading ', games.home_score, '-', games.away_score
    ) as evidence
from games
left join feed_totals using (game_id)
where
    (feed_totals.home_goals, feed_totals.away_goals) is distinct from (
        {{ exclude_shootout_goal('games.home_score', 'games.away_score', 'games.last_period_type') }},
        {{ exclude_shootout_goal('games.away_score', 'games.home_score', 'games.last_period_type') }}
    )

union all

select
    game_id,
    'shots_mismatch' as fault,
    1 as occurrences,
    concat(
        'the plays make it ', cleaned_totals.home_shots, '-', cleaned_totals.away_shots,
        ' and the heading ', games.home_shots_on_goal, '-', games.away_shots_on_goal
    ) as evidence
from games
inner join cleaned_totals using (game_id)
where
    cleaned_totals.home_shots != games.home_shots_on_goal
    or cleaned_totals.away_shots != games.away_shots_on_goal

union all

select
    game_id,
    'play_dropped' as fault,
    feed_totals.event_count - coalesce(cleaned_totals.event_count, 0) as occurrences,
    null as evidence
from feed_totals
left join cleaned_totals using (game_id)
where occurrences > 0

union all

select
    game_id,
    'player_not_dressed' as fault,
    count(*) as occurrences,
    'player ' || min(player_id) as evidence
from {{ ref('int_game_participant') }}
anti join {{ ref('int_game_player') }} using (game_id, player_id)
group by game_id
