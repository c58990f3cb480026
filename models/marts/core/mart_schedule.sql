select
    schedule.game_id,
    schedule.season,
    schedule.game_type,
    schedule.game_date,
    schedule.start_time_utc,
    schedule.home_team,
    schedule.away_team,
    case
        when games.game_id is not null then 'loaded'
        when schedule.is_finished then 'not loaded'
        when schedule.schedule_state in ('CNCL', 'PPD') then 'called off'
        when schedule.schedule_state = 'TBD' then 'to be decided'
        else 'scheduled'
    end as state
from {{ ref('int_schedule') }} as schedule
left join {{ ref('dim_game') }} as games using (game_id)
order by schedule.game_id
