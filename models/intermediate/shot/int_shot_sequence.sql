-- The events before each attempt in its period, with coordinates oriented for the home team.
-- Only on-puck events count, because the feed can list a stoppage before the goal that caused it.
{{ config(materialized='ephemeral') }}

with events as not materialized (
    select
        *,
        {{ is_on_puck() }} as is_on_puck,
        if(is_home, x, -x) as home_x,
        if(is_home, y, -y) as home_y,
        coalesce(shooter_id, faceoff_winner_id, hitter_id, player_id) as actor_id
    from {{ ref('fct_event') }}
    where not is_shootout and is_carried_over is not true
),

-- A window's sort cost grows with its columns, so these find only keys, and joins add the details.
lookbacks as (
    select
        game_id,
        event_order,
        period,
        game_seconds,
        is_home,
        is_attempt,
        {% for name, value, condition in [
            ('prior_order', 'event_order', 'is_on_puck'),
            ('faceoff_order', 'event_order', "event_type = 'faceoff'"),
            ('home_zone_clear_seconds', 'game_seconds', 'is_on_puck and home_x <= 25'),
            ('away_zone_clear_seconds', 'game_seconds', 'is_on_puck and home_x >= -25'),
            ('home_attempt_seconds', 'game_seconds', 'is_attempt and is_home'),
            ('away_attempt_seconds', 'game_seconds', 'is_attempt and not is_home'),
            (
                'is_penalty_pending', "event_type = 'delayed-penalty'",
                "event_type in ('delayed-penalty', 'faceoff', 'penalty')"
            ),
        ] %}
            last_value(if({{ condition }}, {{ value }}, null) ignore nulls) over prior_events
                as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from events
    window prior_events as (
        partition by game_id, period order by event_order
        rows between unbounded preceding and 1 preceding
    )
),

attempt_counts as (
    select
        game_id,
        event_order,
        -- The sort key breaks ties within a second by event_order, so a range excludes later events.
        count(*) over (team_attempts range between 155000 preceding and 1 preceding)
            as attempts_last_15s,
        count(*) over (team_attempts range between 605000 preceding and 1 preceding)
            as attempts_last_60s,
        row_number() over (partition by game_id, faceoff_order, is_home order by event_order)
        - 1 as attempts_since_faceoff
    from lookbacks
    where is_attempt
    window team_attempts as (
        partition by game_id, period, is_home order by game_seconds::bigint * 10000 + event_order
    )
)

select
    events.*,
    lookbacks.* exclude (
        game_id, event_order, period, game_seconds, is_home, is_attempt, is_penalty_pending
    ),
    coalesce(lookbacks.is_penalty_pending and not events.is_penalty_shot, false) as is_penalty_pending,
    attempt_counts.* exclude (game_id, event_order),
    prior_play.event_type as prior_event_type,
    prior_play.is_home as prior_is_home,
    prior_play.game_seconds as prior_game_seconds,
    prior_play.home_x as prior_home_x,
    prior_play.home_y as prior_home_y,
    second_play.event_type as second_event_type,
    second_play.is_home as second_is_home,
    second_play.game_seconds as second_game_seconds,
    second_play.home_x as second_home_x,
    second_play.home_y as second_home_y,
    faceoff_play.event_type as faceoff_event_type,
    faceoff_play.is_home as faceoff_is_home,
    faceoff_play.game_seconds as faceoff_game_seconds,
    faceoff_play.home_x as faceoff_home_x,
    faceoff_play.home_y as faceoff_home_y,
    prior_play.actor_id as prior_actor_id,
    prior_play.reason as prior_reason,
    prior_play.shot_type as prior_shot_type,
    if(whistle_play.period = events.period, whistle_play.reason, null) as faceoff_whistle
from events
left join lookbacks using (game_id, event_order)
left join attempt_counts using (game_id, event_order)
left join lookbacks as before_prior
    on events.game_id = before_prior.game_id and lookbacks.prior_order = before_prior.event_order
left join events as prior_play
    on events.game_id = prior_play.game_id and lookbacks.prior_order = prior_play.event_order
left join events as second_play
    on events.game_id = second_play.game_id and before_prior.prior_order = second_play.event_order
left join events as faceoff_play
    on events.game_id = faceoff_play.game_id and lookbacks.faceoff_order = faceoff_play.event_order
left join events as whistle_play
    on events.game_id = whistle_play.game_id and lookbacks.faceoff_order - 1 = whistle_play.event_order
where events.is_attempt
