{#
    One row per stored version of a shift chart or HTML report, with whether it covers the game.

    A side is complete if it averages 5.2 players on the ice, goalie included, and 3 of its players
    have a shift that ends within 30 s of each period's last event. A chart needs both sides, and
    has a null `is_home`. A report has one side.

    `games` and `events` hold one version of each game. `charts` and `reports` hold raw rows.
    `rinkhouse fetch` renders this macro without dbt, so it may call only the macros of clock.sql.
#}
{% macro shift_versions(games, events, charts, reports) -%}
    with periods as (
        select
            game_id,
            period,
            least(max({{ parse_clock_seconds('time_in_period') }}), 1200) as period_seconds
        from {{ events }}
        where period is not null and period_type is distinct from 'SO'
        group by game_id, period
    ),

    shifts as (
        select
            charts.game_id,
            charts.revision,
            'chart' as shift_source,
            case charts.team_id
                when games.home_team_id then true
                when games.away_team_id then false
            end as is_home,
            charts.player_id as player_key,
            charts.period,
            charts.start_time,
            charts.end_time,
            charts.duration
        from {{ charts }} as charts
        inner join {{ games }} as games on charts.game_id = games.game_id
        where charts.type_code = 517 and coalesce(charts.row_game_id = charts.game_id, true)
        union
        select
            game_id,
            reports.revision,
            'report' as shift_source,
            reports.is_home,
            reports.sweater_number as player_key,
            reports.period,
            reports.start_time,
            reports.end_time,
            reports.duration
        from {{ reports }} as reports
        semi join {{ games }} as games using (game_id, game_date)
    ),

    timed_shifts as (
        select
            *,
            {{ parse_clock_seconds('start_time') }} as start_seconds,
            {{ parse_clock_seconds('end_time') }} as recorded_end_seconds,
            if(
                recorded_end_seconds >= start_seconds,
                recorded_end_seconds,
                start_seconds + {{ parse_clock_seconds('duration') }}
            ) as end_seconds
        from shifts
    ),

    period_coverage as (
        select
            game_id,
            revision,
            is_home,
            period,
            sum(greatest(least(end_seconds, period_seconds) - start_seconds, 0)) as player_seconds,
            count(*) filter (where end_seconds >= period_seconds - 30) as closing_shift_count
        from timed_shifts
        inner join periods using (game_id, period)
        where end_seconds is not null
        group by game_id, revision, is_home, period
    ),

    expected_sides as (
        select distinct
            game_id,
            revision,
            shift_source,
            unnest(if(shift_source = 'chart', [true, false], [is_home])) as is_home
        from (select distinct game_id, revision, shift_source, is_home from shifts)
    ),

    side_coverage as (
        select
            game_id,
            revision,
            shift_source,
            is_home,
            coalesce(sum(player_seconds), 0) as side_seconds,
            side_seconds >= 5.2 * sum(period_seconds)
            and bool_and(period_seconds <= 30 or coalesce(closing_shift_count, 0) >= 3) as is_complete
        from expected_sides
        left join periods using (game_id)
        left join period_coverage using (game_id, revision, is_home, period)
        group by game_id, revision, shift_source, is_home
    )

    select
        game_id,
        revision,
        shift_source,
        if(shift_source = 'report', any_value(is_home), null) as is_home,
        sum(side_seconds) as player_seconds,
        bool_and(coalesce(is_complete, false)) as is_complete
    from side_coverage
    group by game_id, revision, shift_source
{%- endmacro %}
