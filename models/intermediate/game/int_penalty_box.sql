-- The penalties being served after each penalty call and goal, derived from the NHL's rules.
-- int_event_strength checks the situation code against it. The delayed start of a team's third
-- concurrent penalty is not modelled.
--
-- home_last_out and away_last_out are the game seconds at which each team's last active penalty ends.
-- The next_to_last_out columns are the same for the penalty that ends before it.
{{ config(materialized='by_game') }}

with recursive events as (
    select * from {{ ref('int_event') }}
    where event_type in ('penalty', 'goal') and not is_shootout and is_home is not null
),

penalties_by_player as (
    select
        game_id,
        game_seconds,
        is_home,
        penalty_type in ('MIN', 'BEN') as is_minor,
        sum(if(is_minor, least(penalty_minutes, 10), 5)) * 60 as seconds,
        max(event_order) as event_order,
        bool_or(period > 3 and {{ has_shootout('game_id', 'game_type') }}) as is_short_overtime
    from events
    where penalty_type in ('MIN', 'BEN', 'MAJ', 'MAT') and penalty_minutes > 0
    group by game_id, game_seconds, is_home, is_minor, penalized_id
),

-- Coincidental penalties of the same class offset each other, except that one minor per team at 5-on-5
-- gives 4-on-4.
net_penalties as (
    select
        *,
        count(*) over same_second = 2 and bool_and(seconds = 120) over same_second
        and is_short_overtime is not true as is_coincidental_pair,
        coalesce(sum(seconds) over opposing_team, 0) as offsetting_seconds,
        least(seconds, sum(seconds) over same_team - offsetting_seconds) as net_seconds
    from penalties_by_player
    window
        same_second as (partition by game_id, game_seconds),
        same_team as (
            partition by game_id, game_seconds, is_minor, is_home order by event_order
        ),
        opposing_team as (
            partition by game_id, game_seconds, is_minor order by is_home
            rows between unbounded preceding and unbounded following exclude group
        )
),

transitions as (
    select
        *,
        row_number() over (partition by game_id order by event_order) as step
    from (
        select
            game_id,
            event_order,
            game_seconds,
            is_home,
            is_minor,
            net_seconds <= 0 as needs_full_strength,
            (game_seconds + if(needs_full_strength, 120, net_seconds))::integer as ends_at
        from net_penalties
        where net_seconds > 0 or is_coincidental_pair
        union all by name
        select
            game_id,
            event_order,
            game_seconds,
            is_home
        from events
        where event_type = 'goal' and not is_penalty_shot
    )
),

box_states as (
    select distinct
        game_id,
        0::bigint as step,
        0 as event_order,
        []::struct(ends_at integer, is_home boolean, is_minor boolean, call_order integer)[]
            as active_penalties
    from transitions
    union all
    select
        game_id,
        step,
        event_order,
        case
            when is_cancelled then unexpired_penalties
            when ends_at is not null
                then list_sort(unexpired_penalties || [{
                    'ends_at': ends_at, 'is_home': is_home, 'is_minor': is_minor, 'call_order': event_order
                }])
            -- A power-play goal ends the earliest-expiring minor, or the current half of a double
            -- minor.
            when {{ is_outnumbered('unexpired_penalties', 'not is_home') }}
                then list_sort(list_transform(unexpired_penalties,  -- noqa: PRS,LT01
                    lambda entry, entry_index: struct_update(
                        entry, ends_at := if(
                            entry_index = first_minor_index,
                            game_seconds + if(entry.ends_at - game_seconds > 120, 120, -1),
                            entry.ends_at
                        )
                    )
                ))
            else unexpired_penalties
        end as active_penalties
    from (
        select
            transitions.*,
            list_filter(box_states.active_penalties, lambda entry: entry.ends_at > transitions.game_seconds)
                as unexpired_penalties,
            transitions.needs_full_strength
            and len(list_filter(unexpired_penalties, lambda entry: entry.ends_at != transitions.ends_at)) > 0
                as is_cancelled,
            list_position(
                list_transform(
                    unexpired_penalties, lambda entry: entry.is_minor and entry.is_home != transitions.is_home
                ),
                true
            ) as first_minor_index
        from box_states
        inner join transitions
            on box_states.game_id = transitions.game_id and box_states.step + 1 = transitions.step
    )
)

select
    game_id,
    event_order,
    transitions.is_home,
    transitions.game_seconds,
    transitions.ends_at is null as is_goal,
    active_penalties,
    -- Counted at the time of the call, with a double minor as 2. int_power_play has the league's count.
    case
        when transitions.ends_at is null or transitions.needs_full_strength then 0
        when transitions.is_minor then ceil((transitions.ends_at - transitions.game_seconds) / 120)::integer
        else 1
    end as power_plays_given,
    list_filter(active_penalties, lambda entry: entry.is_home)[-1].ends_at as home_last_out,
    list_filter(active_penalties, lambda entry: entry.is_home)[-2].ends_at as home_next_to_last_out,
    list_filter(active_penalties, lambda entry: not entry.is_home)[-1].ends_at as away_last_out,
    list_filter(active_penalties, lambda entry: not entry.is_home)[-2].ends_at as away_next_to_last_out
from box_states
inner join transitions using (game_id, event_order)
