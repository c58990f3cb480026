-- Scored shots without penalty shots, repeated for each strength rollup that contains them.
{{ config(materialized='ephemeral') }}

select
    scores.xg_release as model,
    scores.scoring_method,
    scores.xg,
    shots.game_id,
    shots.event_id,
    shots.season,
    shots.is_goal::integer as goal,
    unnest({{ list_rollup_strengths(
        "if(shots.strength = 'ev' and shots.strength_state = '5v5', '5v5', shots.strength)"
    ) }}) as strength
from {{ ref('fct_shot') }} as shots
inner join {{ ref('fct_shot_xg') }} as scores using (game_id, event_id)
where scores.xg is not null and not shots.is_penalty_shot
