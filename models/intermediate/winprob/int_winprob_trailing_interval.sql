-- Each interval of trailing by one to three goals in the last ten minutes, with its first goalie pull.
{{ config(materialized='by_game') }}

with events as (
    select * from {{ ref('fct_event') }}
    where period = 3 and game_seconds >= 3000
),

intervals as (
    select
        game_id,
        moment,
        lead < 0 as is_home,
        abs(lead) as deficit,
        game_seconds as start_seconds,
        lead(game_seconds, 1, 3600) over (partition by game_id order by moment) as end_seconds
    from {{ ref('int_winprob_state') }}
    where
        game_seconds between 3000 and 3599
        and (event_type = 'goal' or event_id is null and game_seconds = 3000)
),

-- Stints depend on later events. That is safe here: the pull time is not a win probability feature.
empty_nets as (
    select
        game_id,
        game_seconds - if(event_type = 'faceoff', 0, 1) as observed_seconds,
        home_net_empty as is_home
    from events
    where home_net_empty != away_net_empty and event_type not in ('period-end', 'game-end')
    union all
    select
        game_id,
        start_seconds as observed_seconds,
        home_net_empty as is_home
    from {{ ref('fct_stint') }}
    where
        period = 3
        and start_seconds >= 3000
        and home_net_empty != away_net_empty
        and if(home_net_empty, home_skaters >= away_skaters, away_skaters >= home_skaters)
),

-- Before the last three minutes, an empty net up to 45 s before an opponent's penalty is a delayed
-- penalty and not a pull.
pulls as (
    select empty_nets.*
    from empty_nets
    where empty_nets.observed_seconds >= 3420 or not exists (
        select 1 from events
        where
            events.game_id = empty_nets.game_id
            and events.event_type = 'penalty'
            and events.is_home != empty_nets.is_home
            and events.game_seconds - empty_nets.observed_seconds between 1 and 45
    )
)

select
    intervals.*,
    min(pulls.observed_seconds) as pull_seconds
from intervals
left join pulls
    on
        intervals.game_id = pulls.game_id
        and intervals.is_home = pulls.is_home
        and intervals.start_seconds <= pulls.observed_seconds
        and intervals.end_seconds > pulls.observed_seconds
where intervals.deficit between 1 and 3 and intervals.end_seconds > intervals.start_seconds
group by all
