-- A hash that changes when the NHL revises a game's events or a user corrects them.
-- Pinned scores store it, so it uses MD5: DuckDB's hash() may change between versions.
with corrections as (
    select
        game_id,
        bit_xor(md5_number_lower(concat_ws('|', event_id, field, value)) >> 1)::bigint as correction_hash
    from {{ ref('stg_nhl__correction') }}
    group by game_id
)

select
    games.game_id,
    xor(games.revision, coalesce(corrections.correction_hash, 0)) as revision
from {{ ref('stg_nhl__game') }} as games
left join corrections using (game_id)
