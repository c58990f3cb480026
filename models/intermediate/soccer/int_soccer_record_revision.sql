-- The union of all records that name a player, so that one model can match the names.
with records as (
    select
        'goal' as kind,
        revision,
        date,
        team,
        scorer as player,
        home_team,
        away_team,
        coalesce(own_goal, false) as is_own_goal,
        coalesce(penalty, false) as is_penalty
    from {{ ref('stg_soccer__goal') }}
    union all by name
    select
        *,
        'appearance' as kind
    from {{ ref('stg_soccer__appearance') }}
    union all by name
    select
        * rename (confirmed_starter as starter),
        'confirmed_lineup' as kind
    from {{ ref('stg_soccer__confirmed_lineup') }}
    union all by name
    select
        * rename (as_of as date, predicted_starter as starter),
        'predicted_lineup' as kind
    from {{ ref('stg_soccer__predicted_lineup') }}
    union all by name
    select
        * rename (as_of as date),
        'injury' as kind
    from {{ ref('stg_soccer__injury') }}
    union all by name
    select
        * rename (as_of as date),
        'npxg' as kind
    from {{ ref('stg_soccer__npxg') }}
    where npxg_per_90 is not null
    union all by name
    select
        * exclude (as_of),
        'timeline' as kind,
        -- A year's count is dated 31 December, or `as_of` if that is earlier.
        least(as_of, make_date(year, 12, 31)) as date
    from {{ ref('stg_soccer__timeline') }}
    where appearances is not null
)

select
    *,
    row_number() over (partition by revision) as row_in_file
from records
