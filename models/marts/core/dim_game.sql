{{ config(materialized='by_game') }}

with game_lengths as (
    select
        game_id,
        max(game_seconds) as length_seconds
    from {{ ref('int_event') }}
    where not is_shootout
    group by game_id
),

coverage as (
    select
        game_id,
        shift_source,
        least(
            sum(if(is_home, end_seconds - start_seconds, 0)),
            sum(if(is_home, 0, end_seconds - start_seconds))
        ) as skater_seconds
    from {{ ref('int_shift') }}
    where is_usable and not is_goalie
    group by game_id, shift_source
),

-- A team averages about 4.8 skaters on the ice, or 3.3 if a period's shifts are missing. A source below
-- 3.9 would bias every rate, so it is not used. The chart is preferred unless the HTML reports cover
-- over 1% more skater time.
shift_sources as (
    select
        game_id,
        arg_max(
            coverage.shift_source,
            coverage.skater_seconds * if(coverage.shift_source = 'chart', 1.01, 1)
        ) as shift_source
    from coverage
    inner join game_lengths using (game_id)
    where coverage.skater_seconds >= 3.9 * game_lengths.length_seconds
    group by game_id
)

select
    games.game_id,
    games.season,
    games.game_type,
    games.game_date,
    games.start_time_utc,
    games.venue,
    games.home_team,
    games.away_team,
    games.home_team_name,
    games.away_team_name,
    games.home_score,
    games.away_score,
    games.home_shots_on_goal,
    games.away_shots_on_goal,
    games.last_period_type,
    games.home_score > games.away_score as home_won,
    game_lengths.length_seconds,
    shift_sources.shift_source is not null as has_shifts,
    shift_sources.shift_source
from {{ ref('stg_nhl__game') }} as games
left join game_lengths using (game_id)
left join shift_sources using (game_id)
