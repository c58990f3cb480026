-- Give the players of the perturbed games new ids and names, keeping handedness, and rename every team.
create macro remap_id(id) as id + 100000000;

insert into player select * replace (
    remap_id(player_id) as player_id, reverse(last_name) as last_name
) from player;

update roster_spot set player_id = remap_id(player_id), last_name = reverse(last_name)
where game_id in (select perturbed_games.game_id from perturbed_games);

update shift set player_id = remap_id(player_id)
where game_id in (select perturbed_games.game_id from perturbed_games);

update event set
    shooting_player_id = remap_id(shooting_player_id),
    scoring_player_id = remap_id(scoring_player_id),
    assist1_player_id = remap_id(assist1_player_id),
    assist2_player_id = remap_id(assist2_player_id),
    goalie_in_net_id = remap_id(goalie_in_net_id),
    blocking_player_id = remap_id(blocking_player_id),
    winning_player_id = remap_id(winning_player_id),
    losing_player_id = remap_id(losing_player_id),
    hitting_player_id = remap_id(hitting_player_id),
    hittee_player_id = remap_id(hittee_player_id),
    committed_by_player_id = remap_id(committed_by_player_id),
    drawn_by_player_id = remap_id(drawn_by_player_id),
    served_by_player_id = remap_id(served_by_player_id),
    player_id = remap_id(player_id)
where game_id in (select perturbed_games.game_id from perturbed_games);

update game set
    home_team = home_team || '2',
    away_team = away_team || '2',
    home_team_name = home_team_name || '2',
    away_team_name = away_team_name || '2',
    home_team_id = remap_id(home_team_id),
    away_team_id = remap_id(away_team_id);

update event set team_id = remap_id(team_id);
update roster_spot set team_id = remap_id(team_id);
update shift set team_id = remap_id(team_id);
