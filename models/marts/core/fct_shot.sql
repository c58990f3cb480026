-- Built per game, so no expression here may read another game's rows. Compute a feature of earlier
-- games in a model with one row per game, such as int_game_rest, and join it.
{{ config(materialized='by_game') }}

with shots as (
    select
        *,
        least(shot_distance, 69.99) / 5 as distance_bin
    from {{ ref('int_shot_in_game') }}
),

players as (
    select * from {{ ref('int_game_player') }}
)

select
    shots.* exclude (distance_bin),
    coalesce(shooters.position = 'D', false) as is_defender,
    -- Positive y is the attacker's left, where a left-handed stick is toward the boards.
    shots.y * case shooters.shoots when 'R' then 1 when 'L' then -1 else 0 end as off_wing_distance,
    coalesce(off_wing_distance > 0, false) as is_off_wing,
    if(shots.is_home, rest.home_rest_days, rest.away_rest_days) as own_rest_days,
    if(shots.is_home, rest.away_rest_days, rest.home_rest_days) as opposing_rest_days,
    -- Interpolates linearly between the corrections at the two nearest 5-foot bin edges.
    rinks.distance_corrections[floor(shots.distance_bin)::integer + 1] * (1 - shots.distance_bin % 1)
    + rinks.distance_corrections[floor(shots.distance_bin)::integer + 2] * (shots.distance_bin % 1)
    + shots.shot_distance as rink_adjusted_distance,
    rinks.rink_miss_bias,
    if(shots.is_empty_net, 'empty-net', shots.strength) as situation,
    shots.season // 10000 as season_year,
    on_ice.* exclude (game_id, event_id)
from shots
left join {{ ref('int_game_rest') }} as rest using (game_id)
left join {{ ref('int_rink_bias') }} as rinks using (game_id)
left join {{ ref('int_shot_on_ice') }} as on_ice using (game_id, event_id)
left join players as shooters
    on shots.game_id = shooters.game_id and shots.shooter_id = shooters.player_id
order by shots.game_id, shots.event_order
