-- Shifts with start and end in seconds of the period. One unparseable field per shift is recovered from
-- the other fields.
{{ config(materialized='ephemeral') }}
{% set max_seconds_across_intermission = 300 %}

with parsed_shifts as not materialized (
    select
        * exclude (period, start_time, end_time, duration),
        if(period between 1 and 99, period, null) as period,
        {{ parse_clock_seconds('start_time') }} as recorded_start,
        {{ parse_clock_seconds('end_time') }} as recorded_end,
        {{ parse_clock_seconds('duration') }} as recorded_duration
    from {{ ref('stg_nhl__shift') }}
),

timed_shifts as not materialized (
    select
        * exclude (recorded_duration),
        coalesce(recorded_start, recorded_end - recorded_duration) as start_clock,
        case
            when recorded_end > start_clock then least(recorded_end, 1200)
            when start_clock + recorded_duration <= 1200 then start_clock + recorded_duration
            when recorded_end = start_clock then recorded_end
            -- The end time was recorded on the next period's clock.
            when 1200 + recorded_end - start_clock <= {{ max_seconds_across_intermission }}
                then 1200 + recorded_end
            when recorded_end is null and start_clock + recorded_duration > 1200 then 1200
        end as end_clock
    from parsed_shifts
),

-- Infer a missing period from the teammates' shifts. In the correct period, one more teammate leaves
-- the ice than enters at the shift's start, and one more enters than leaves at its end.
candidate_periods as (
    select
        periodless.game_id,
        periodless.shift_source,
        periodless.player_id,
        periodless.start_clock,
        teammates.period
    from (
        select distinct * from timed_shifts
        where period is null
    ) as periodless
    inner join timed_shifts as teammates using (game_id, shift_source, is_home)
    where teammates.period is not null and teammates.end_clock > teammates.start_clock
    group by all
    having
        count_if(teammates.end_clock = periodless.start_clock)
        - count_if(teammates.start_clock = periodless.start_clock) = 1
        and count_if(teammates.start_clock = periodless.end_clock)
        - count_if(teammates.end_clock = periodless.end_clock) = 1
),

recovered_periods as (
    select
        game_id,
        shift_source,
        player_id,
        start_clock,
        min(period) as period
    from candidate_periods
    group by all
    having count(*) = 1
)

select
    timed_shifts.* exclude (period, recorded_start, recorded_end),
    coalesce(timed_shifts.period, recovered_periods.period) as period,
    case
        when timed_shifts.period is null then 'shift_without_period'
        when timed_shifts.recorded_start is null then 'shift_without_start'
        when timed_shifts.recorded_end is distinct from timed_shifts.end_clock then 'shift_without_end'
    end as recovered_fault
from timed_shifts
left join recovered_periods using (game_id, shift_source, player_id, start_clock)
