-- The effective correction for each field of an event: the user's latest, or else the one in the
-- event_correction seed.
with corrections as (
    select
        game_id,
        event_id,
        field,
        value,
        reason,
        revision
    from {{ source('nhl', 'correction') }}
    union all by name
    select * from {{ ref('event_correction') }}
)

select
    game_id,
    event_id,
    field,
    nullif(trim(value), '') as value,
    reason,
    revision is not null as is_from_user
from corrections
qualify row_number() over (
    partition by game_id, event_id, field order by revision desc nulls last, value asc
) = 1
