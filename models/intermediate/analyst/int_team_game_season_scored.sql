-- int_team_game for season totals: has_xg is true only if all of the team's games in that season and
-- game type are scored.
{{ config(materialized='ephemeral') }}

select * replace (bool_and(has_xg) over (partition by season, game_type, team) as has_xg)
from {{ ref('int_team_game') }}
