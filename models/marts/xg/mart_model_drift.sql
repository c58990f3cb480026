-- Compares each season with the training games of its first model. Standard errors treat games as
-- the independent unit, since one scorer records all the shots of a game.
-- Each measure is (name, per-game expression, smallest relative change that counts as drift).
{% set measures = [
    ('mean_distance', 'avg(shot_distance)', 0.02),
    ('close_share', 'avg((shot_distance < 15)::integer)', 0.05),
    ('miss_share', 'avg((not is_on_goal)::integer)', 0.05),
    ('wrist_share', "avg((shot_type = 'wrist')::integer)", 0.05),
    ('tip_share', "avg((shot_type in ('tip-in', 'deflected'))::integer)", 0.10),
    ('rebound_share', 'avg(is_rebound::integer)', 0.10),
    ('rush_share', 'avg(is_rush::integer)', 0.10),
    ('shots_per_game', 'count(*)::double', 0.05),
] %}

with games as (
    select
        shots.game_id,
        shots.season,
        shots.game_date,
        min(scores.trained_from) filter (where scores.scoring_method = 'walk_forward')
            as trained_from,
        sum(shots.is_goal::integer) filter (where scores.xg is not null) as goals,
        sum(scores.xg) as xg,
        {% for name, value, _ in measures %}
            {{ value }} as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('fct_shot') }} as shots
    inner join {{ ref('fct_shot_xg') }} as scores using (game_id, event_id)
    where not shots.is_penalty_shot
    group by all
),

seasons as (
    select
        season as evaluated_season,
        arg_min(trained_from, game_date) as training_start_date
    from games
    group by season
),

recording as (
    {% for name, _, tolerance in measures %}
        select
            evaluated_season as season,
            'recording' as kind,
            '{{ name }}' as measure,
            count(*) filter (where games.season = evaluated_season) as games,
            avg({{ name }}) filter (where games.season < evaluated_season) as learned,
            avg({{ name }}) filter (where games.season = evaluated_season) as observed,
            stddev({{ name }}) filter (where games.season < evaluated_season) * sqrt(
                1 / count(*) filter (where games.season = evaluated_season)
                + 1 / count(*) filter (where games.season < evaluated_season)
            ) as standard_error,
            {{ tolerance }} as tolerance
        from games
        inner join seasons on games.game_date >= seasons.training_start_date
        group by evaluated_season
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

calibration as (
    select
        season,
        'calibration' as kind,
        'goals_per_xg' as measure,
        count(*) as games,
        1.0 as learned,
        sum(goals) / sum(xg) as observed,
        1 / sqrt(sum(xg)) as standard_error,
        0.03 as tolerance
    from games
    where xg is not null
    group by season
),

all_measures as (
    select * from recording
    union all by name
    select * from calibration
)

select
    season,
    kind,
    measure,
    games,
    learned,
    observed,
    100 * (observed / nullif(learned, 0) - 1) as change_pct,
    (observed - learned) / nullif(standard_error, 0) as z_score,
    coalesce(abs(z_score) > 3 and abs(change_pct) > 100 * tolerance, false) as has_drifted
from all_measures
where learned is not null
order by season, kind, measure
