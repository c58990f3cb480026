-- Two rows for each 5v5 stint, one per attacking team, and one row for each power-play stint.
-- The fit controls for every column whose name begins with `control_`.
{{ config(materialized='by_game') }}

with stint_attempts as (
    select
        events.game_id,
        events.stint_number,
        events.is_home,
        count(*) as attempts,
        sum(scores.xg) as xg,
        count(scores.event_id) - count(scores.xg) as unscored_count
    from {{ ref('fct_event') }} as events
    left join {{ ref('fct_shot_xg') }} as scores using (game_id, event_id)
    where events.is_attempt and events.stint_number is not null
    group by all
),

stints as (
    select
        *,
        sign(
            least(home_skaters - home_net_empty::integer, 5)
            - least(away_skaters - away_net_empty::integer, 5)
        ) as home_advantage,
        max(if(home_advantage != 0, end_seconds, null)) over period_to_date
            as penalty_end_seconds,
        arg_max(nullif(home_advantage, 0), end_seconds) over period_to_date
            as last_home_advantage,
        -- The share of skaters who were not on the ice in the previous stint. A faceoff counts as a
        -- zone start only for them, since the others' own play caused its location.
        1 - coalesce(len(list_intersect(home_skater_ids, lag(home_skater_ids) over period_to_date)), 0)
        / greatest(home_skaters, 1) as home_changed_share,
        1 - coalesce(len(list_intersect(away_skater_ids, lag(away_skater_ids) over period_to_date)), 0)
        / greatest(away_skaters, 1) as away_changed_share
    from {{ ref('fct_stint') }}
    where game_id not in (
        select game_id from stint_attempts
        where unscored_count > 0
    )
    window period_to_date as (
        partition by game_id, period order by stint_number rows unbounded preceding
    )
),

team_stints as (
    select
        *,
        if(is_home, home_skaters, away_skaters) as attacker_count,
        if(is_home, away_skaters, home_skaters) as defender_count,
        if(is_home, 1, -1) * (home_goals_before - away_goals_before) as score_diff,
        if(is_home, faceoff_zone, translate(faceoff_zone, 'OD', 'DO')) as start_zone,
        if(home_advantage = 0, if(is_home, 1, -1) * last_home_advantage, 0) as expired_advantage,
        (home_changed_share * away_changed_share)::float
        * ({{ compute_overlap_share('start_seconds', 15) }})::float as zone_start_weight
    from stints
    cross join (values (true), (false)) as sides (is_home)
    where not home_net_empty and not away_net_empty and duration_seconds > 0
)

select
    game_id,
    stint_number,
    is_home,
    team_stints.season,
    (game_id % 2)::tinyint as half,
    if(attacker_count = defender_count, '5v5', 'pp') as strength,
    team_stints.duration_seconds as seconds,
    if(is_home, team_stints.home_skater_ids, team_stints.away_skater_ids) as attacker_ids,
    if(is_home, team_stints.away_skater_ids, team_stints.home_skater_ids) as defender_ids,
    coalesce(stint_attempts.attempts, 0)::integer as attempts,
    round(coalesce(stint_attempts.xg, 0), 6) as xg,
    is_home as control_home,
    team_stints.game_type = 'playoff' as control_playoff,
    team_stints.period = 2 as control_second_period,
    team_stints.period >= 3 as control_late,
    score_diff >= 1 as control_leading_by_1,
    score_diff >= 2 as control_leading_by_2,
    score_diff >= 3 as control_leading_by_3,
    control_late and control_leading_by_1 as control_leading_late,
    score_diff <= -1 as control_trailing_by_1,
    score_diff <= -2 as control_trailing_by_2,
    score_diff <= -3 as control_trailing_by_3,
    control_late and control_trailing_by_1 as control_trailing_late,
    if(start_zone = 'O', zone_start_weight, 0) as control_oz_start,
    if(start_zone = 'N', zone_start_weight, 0) as control_nz_start,
    if(start_zone = 'D', zone_start_weight, 0) as control_dz_start,
    if(expired_advantage > 0, {{ compute_overlap_share('penalty_end_seconds', 20) }}, 0)::float
        as control_after_pp,
    if(expired_advantage < 0, {{ compute_overlap_share('penalty_end_seconds', 20) }}, 0)::float
        as control_after_sh,
    attacker_count = 4 as control_4v3,
    attacker_count - defender_count = 2 as control_5v3
from team_stints
left join stint_attempts using (game_id, stint_number, is_home)
where
    (attacker_count = 5 and defender_count between 3 and 5)
    or (attacker_count = 4 and defender_count = 3)
