-- One row per power-play opportunity as the league counts them. is_home is the penalized team.
--
-- A penalty counts once its team is outnumbered while the clock runs, so one that is called as the game
-- ends, or offset for its whole length, does not count. Each half of a double minor that begins counts
-- once. A major counts once more after each goal conceded during it.
{{ config(materialized='ephemeral') }}

with box_states as (
    select * from {{ ref('int_penalty_box') }}
),

intervals as (
    select
        box_states.game_id,
        box_states.event_order,
        box_states.active_penalties,
        box_states.game_seconds as start_seconds,
        lead(box_states.game_seconds, 1, games.length_seconds) over game_order as end_seconds,
        lag(box_states.active_penalties) over game_order as previous_penalties,
        -- A power-play goal that ends no penalty was scored during a major.
        box_states.is_goal
        and {{ is_outnumbered('box_states.active_penalties', 'not box_states.is_home') }}
        and list_has_all(previous_penalties, box_states.active_penalties) as is_goal_on_major
    from box_states
    inner join {{ ref('dim_game') }} as games using (game_id)
    window game_order as (partition by box_states.game_id order by box_states.event_order)
),

-- Between calls and goals, the state changes only when a penalty or half of a double minor expires.
changes as (
    select
        *,
        count(*) filter (where is_goal_on_major) over (partition by game_id order by event_order)
            as goals_on_majors,
        unnest(
            [start_seconds]
            || flatten(list_transform(active_penalties, lambda entry: range(entry.ends_at, start_seconds, -120)))
        ) as change_seconds
    from intervals
),

penalties_at_change as (
    select
        *,
        list_filter(active_penalties, lambda entry: entry.ends_at > change_seconds) as penalties,
        unnest(penalties) as penalty
    from changes
    where change_seconds < end_seconds
),

short_handed as (
    select
        game_id,
        penalty['is_home'] as is_home,
        penalty['call_order'] as event_order,
        if(penalty['is_minor'], ceil((penalty['ends_at'] - change_seconds) / 120), goals_on_majors)
            as opportunity_number
    from penalties_at_change
    where
        {{ is_outnumbered('penalties', "penalty['is_home']") }}
        -- A team serves at most two penalties concurrently.
        and list_position(
            list_filter(penalties, lambda entry: entry.is_home = penalty['is_home']), penalty
        ) <= 2
)

select distinct
    short_handed.game_id,
    short_handed.is_home,
    short_handed.event_order,
    short_handed.opportunity_number::integer as opportunity_number
from short_handed
inner join box_states using (game_id, event_order)
-- Exclude coincidental minors that result in 4-on-4.
where box_states.power_plays_given > 0
