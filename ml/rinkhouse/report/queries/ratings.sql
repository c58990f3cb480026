-- name: choices
select distinct season from mart_player_value
order by season desc;

-- name: ratings
select
    season, player_id as player, player_values.teams as team, player_values.position,
    if(player_values.position in ('D', 'G'), player_values.position, 'F') as role, games_played,
    player_values.toi_seconds / 60 as minutes, player_values.evidence != 'enough' as is_small,
    player_values.is_provisional, war, war_low, war_high, gar,
    ev_offence, ev_defence, power_play, penalty_kill, finishing, saving, penalties,
    cf60 as rapm_cf60, xgf60 as rapm_xgf60, ca60 as rapm_ca60, xga60 as rapm_xga60,
    pp_xgf60 as rapm_pp_xgf60, sh_xga60 as rapm_sh_xga60
from mart_player_value as player_values
left join mart_rapm using (season, player_id)
order by player_values.toi_seconds desc, player_id asc;
