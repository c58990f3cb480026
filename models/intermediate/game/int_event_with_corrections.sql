-- The feed's events with corrections applied. A correction whose value does not cast to its field's
-- type is skipped, and reported in mart_data_quality.
{{ config(materialized='ephemeral') }}

with events as not materialized (
    select * from {{ ref('stg_nhl__event') }}
),

corrections as (
    select
        game_id,
        event_id,
        map(list(field), list(value)) as values_by_field
    from {{ ref('stg_nhl__correction') }}
    where {{ is_valid_correction('field', 'value') }}
    group by game_id, event_id
)

select events.*
from events
anti join corrections using (game_id, event_id)

union all by name

select
    events.game_id,
    events.event_id,
    {% for field, type in list_correctable_fields().items() %}
        if(
            map_contains(corrections.values_by_field, '{{ field }}'),
            try_cast(corrections.values_by_field['{{ field }}'] as {{ type }}),
            events.{{ field }}
        ) as {{ field }}{{ ',' if not loop.last }}
    {% endfor %}
from events
inner join corrections using (game_id, event_id)
