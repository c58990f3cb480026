-- Training rows for the Markov chain's rates: a team's seconds and goals by game, stage and lead.
{{ config(materialized='by_game') }}

with intervals as (
    select
        *,
        game_seconds - lag(game_seconds, 1, 0) over in_order as interval_seconds,
        lag(is_pulled, 1, false) over in_order as was_pulled,
        lag(advantage, 1, 0) over in_order as previous_advantage,
        lag(power_play_seconds, 1, 0) over in_order as previous_power_play_seconds
    from {{ ref('int_winprob_state') }}
    where event_id is not null
    window in_order as (partition by game_id order by moment)
),

timed_intervals as (
    select
        *,
        game_seconds - interval_seconds / 2 as midpoint_seconds,
        -- An interval at exactly 60:00 belongs to the last stage of regulation.
        if(midpoint_seconds = 3600, 3599, midpoint_seconds) as stage_lookup_seconds
    from intervals
),

team_intervals as (
    select
        intervals.*,
        sides.side,
        stages.stage_start_seconds,
        greatest(-4, least(4, sides.side * intervals.lead_before)) as team_lead,
        sides.side * (intervals.lead - intervals.lead_before) as lead_change,
        -- A goalie pull is first observed at the next event, so assume it was at the midpoint.
        (intervals.was_pulled::integer + intervals.is_pulled_before::integer) / 2 as pulled_share,
        intervals.is_pulled_before and team_lead < 0 as has_extra_attacker,
        sides.side * intervals.previous_advantage = 1 and pulled_share = 0 and intervals.midpoint_seconds <= 3600
            as starts_on_power_play,
        starts_on_power_play and intervals.interval_seconds <= intervals.previous_power_play_seconds
            as ends_on_power_play
    from timed_intervals as intervals
    inner join {{ ref('dim_game') }} as games using (game_id)
    asof join {{ ref('winprob_stage') }} as stages
        on intervals.stage_lookup_seconds >= stages.stage_start_seconds
    cross join (values (1), (-1)) as sides (side)
    where {{ has_shootout('games.game_id', 'games.game_type') }} or intervals.game_seconds <= 3600
)

select
    game_id,
    side,
    stage_start_seconds,
    team_lead,
    arg_min(game_xg_before, moment) as game_xg,
    arg_min(game_attempts_before, moment) as game_attempts,
    arg_min(game_calls_before, moment) as game_calls,
    arg_min(if(side = 1, away_saving_before, home_saving_before), moment) as opposing_saving,
    sum(interval_seconds * (1 - pulled_share)) as seconds,
    count(*) filter (where lead_change = 1 and not is_pulled_before) as goals,
    -- Pulls minus returns to the net, so that delayed penalties cancel out.
    sum(if(team_lead < 0, is_pulled_before::integer - was_pulled::integer, 0))::integer as pulls,
    sum(if(team_lead < 0, interval_seconds * pulled_share, 0)) as pulled_seconds,
    count(*) filter (where has_extra_attacker and lead_change = 1) as extra_attacker_goals,
    count(*) filter (where has_extra_attacker and lead_change = -1) as empty_net_goals,
    sum(if(starts_on_power_play, least(interval_seconds, previous_power_play_seconds), 0))::integer
        as power_play_seconds,
    count(*) filter (where ends_on_power_play and lead_change = 1) as power_play_goals,
    count(*) filter (where ends_on_power_play and lead_change = -1) as short_handed_goals
from team_intervals
group by game_id, side, stage_start_seconds, team_lead
