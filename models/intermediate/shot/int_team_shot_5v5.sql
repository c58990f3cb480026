-- Each 5v5 attempt, once for the shooting team and once for the defending team.
-- `promote` joins it to a challenger's unpublished scores. The post-hook exposes the marts' xGF%
-- formula to that query as a DuckDB macro.
{{ config(
    materialized='view',
    post_hook="create or replace macro {{ this.schema }}.compute_xgf_pct(xgf, xga) as "
    ~ "{{ compute_xgf_pct(false) }}"
) }}

select
    shots.game_id,
    shots.event_id,
    shots.season,
    unnest([games.home_team, games.away_team]) as team,
    unnest([shots.is_home, not shots.is_home]) as is_for
from {{ ref('fct_shot') }} as shots
inner join {{ ref('dim_game') }} as games using (game_id)
where shots.strength = 'ev' and shots.strength_state = '5v5'
