with ratings as (
    select
        *,
        strength = '5v5' and side = 'offence' as is_5v5_offence,
        strength = '5v5' and side = 'defence' as is_5v5_defence,
        strength = 'pp' and side = 'offence' as is_power_play,
        strength = 'pp' and side = 'defence' as is_penalty_kill
    from {{ source('players', 'rapm_rating') }}
),

skater_ratings as (
    select
        season,
        player_id,
        seasons_pooled,
        xg_release,
        coalesce(max(seconds) filter (where is_5v5_offence), 0) as toi_seconds,
        max(attempts) filter (where is_5v5_offence) as cf60,
        max(attempts_se) filter (where is_5v5_offence) as cf60_se,
        max(xg) filter (where is_5v5_offence) as xgf60,
        max(xg_se) filter (where is_5v5_offence) as xgf60_se,
        max(attempts) filter (where is_5v5_defence) as ca60,
        max(attempts_se) filter (where is_5v5_defence) as ca60_se,
        max(xg) filter (where is_5v5_defence) as xga60,
        max(xg_se) filter (where is_5v5_defence) as xga60_se,
        coalesce(max(seconds) filter (where is_power_play), 0) as pp_toi_seconds,
        max(attempts) filter (where is_power_play) as pp_cf60,
        max(attempts_se) filter (where is_power_play) as pp_cf60_se,
        max(xg) filter (where is_power_play) as pp_xgf60,
        max(xg_se) filter (where is_power_play) as pp_xgf60_se,
        coalesce(max(seconds) filter (where is_penalty_kill), 0) as sh_toi_seconds,
        max(attempts) filter (where is_penalty_kill) as sh_ca60,
        max(attempts_se) filter (where is_penalty_kill) as sh_ca60_se,
        max(xg) filter (where is_penalty_kill) as sh_xga60,
        max(xg_se) filter (where is_penalty_kill) as sh_xga60_se,
        seasons_pooled = 1 as is_provisional
    from ratings
    group by all
)

select
    skater_ratings.*,
    players.player_name,
    players.position,
    (skater_ratings.season, player_id) in (
        select (usage.season, usage.player_id) from {{ ref('int_player_usage') }} as usage
    ) as is_active,
    {{ label_sample_size('skater_ratings.toi_seconds >= 300 * 60') }} as evidence
from skater_ratings
left join {{ ref('dim_player') }} as players using (player_id)
order by skater_ratings.season, player_id
