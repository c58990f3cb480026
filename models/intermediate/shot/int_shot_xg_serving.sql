-- The serving release's scores, excluding any that were made for an earlier revision of their game.
{{ config(materialized='view') }}

select scores.* exclude (revision)
from {{ source('xg', 'shot_xg') }} as scores
semi join {{ ref('int_game_revision') }} using (game_id, revision)
where scores.xg_release = (
    select arg_max(promotions.serving, promotions.entry) from {{ source('xg', 'promotion') }} as promotions
)
