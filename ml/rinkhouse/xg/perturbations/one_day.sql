-- Move the perturbed games to one date, so that none is in another's history features.
update game set game_date = (select max(original_events.game_date) from original_events)
where game_id in (select perturbed_games.game_id from perturbed_games);

update report_shift set game_date = (select max(original_events.game_date) from original_events)
where game_id in (select perturbed_games.game_id from perturbed_games);
