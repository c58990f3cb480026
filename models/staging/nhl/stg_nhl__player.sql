-- One row per player in a club roster or player file, with the latest non-null value of each column.
{{ config(materialized='ephemeral') }}

select
    player_id,
    arg_max(nullif(concat_ws(' ', first_name, last_name), ''), revision) as player_name,
    arg_max(position, revision) as position,
    arg_max(shoots, revision) as shoots,
    arg_max(birth_date, revision) as birth_date
from {{ source('nhl', 'player') }}
where player_id is not null
group by player_id
