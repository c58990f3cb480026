select
    ratings.season,
    player_id,
    players.player_name,
    players.position,
    ratings.component,
    ratings.rating,
    ratings.se,
    ratings.prior_sd,
    ratings.shots,
    ratings.seasons_pooled,
    ratings.seasons_pooled = 1 as is_provisional,
    true as is_in_sample,
    {{ label_sample_size("ratings.shots >= if(ratings.component = 'finishing', 100, 500)") }} as evidence,
    ratings.xg_release
from {{ source('players', 'skill_rating') }} as ratings
left join {{ ref('dim_player') }} as players using (player_id)
where ratings.component in (
    select gate.component from {{ ref('mart_skill_gate') }} as gate
    where gate.ships
)
order by ratings.season, ratings.component, player_id
