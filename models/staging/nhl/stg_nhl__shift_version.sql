-- The selected revision of each game's chart and of each team's HTML report: the latest complete one.
-- If none is complete, the latest with at least 90% of the largest player_seconds.
with charts as not materialized (
    select * from {{ source('nhl', 'shift') }}
    where type_code = 517
),

-- A report's game number may also identify a preseason game, so game_date must match too.
reports as not materialized (
    select reports.*
    from {{ source('nhl', 'report_shift') }} as reports
    semi join {{ ref('stg_nhl__game') }} using (game_id, game_date)
),

versions as (
    select distinct
        game_id,
        revision,
        'chart' as shift_source,
        null::boolean as is_home
    from charts
    union all
    select distinct
        game_id,
        revision,
        'report' as shift_source,
        is_home
    from reports
),

-- For speed, coverage is computed only for games with several revisions.
revised_games as (
    select * from {{ ref('stg_nhl__game') }}
    where game_id in (
        select versions.game_id from versions
        group by versions.game_id, versions.shift_source, versions.is_home
        having count(*) > 1
    )
),

revised_events as (
    select * from {{ ref('stg_nhl__event') }}
    semi join revised_games using (game_id)
),

coverage as (
    {{ shift_versions('revised_games', 'revised_events', 'charts', 'reports') }}
),

with_coverage as (
    select
        versions.*,
        coalesce(coverage.is_complete, false) as is_complete,
        coverage.player_seconds >= 0.9 * max(coverage.player_seconds) over (
            partition by versions.game_id, versions.shift_source, versions.is_home
        ) as is_near_max_coverage
    from versions
    left join coverage using (game_id, revision, shift_source)
)

select
    game_id,
    shift_source,
    revision
from with_coverage
qualify row_number() over (
    partition by game_id, shift_source, is_home
    order by is_complete desc, (is_complete or is_near_max_coverage) desc nulls last, revision desc
) = 1
