-- name: choices
select tournament || ' ' || year as edition, source from mart_soccer_forecast
group by tournament, year, source
order by year desc, tournament asc, source desc;

-- name: scorers
select
    tournament || ' ' || year as edition, source, player as name, team as nation, position, p_score,
    expected_goals, start_prob, start_prob_source, expected_minutes, expected_matches,
    goals as goals_scored, is_stand_in
from mart_soccer_forecast
order by p_score desc, player_key asc;

-- name: matches
select
    tournament || ' ' || year as edition, source, player as name, team as nation,
    opponent as versus, date,
    p_score, start_prob, start_prob_source, expected_minutes
from mart_soccer_match_forecast
where not is_played
order by date asc, p_score desc, player_key asc;

-- name: teams
select
    tournament || ' ' || year as edition, team as nation, p_knockouts, p_title, expected_matches,
    expected_goals
from mart_soccer_team_run
order by p_title desc, team asc;

-- name: backtest
select
    level, scope, source as basis, is_held_out, n, predicted, observed, log_loss, brier, auc,
    stand_in_rows
from mart_soccer_backtest
order by scope = 'all' desc, scope desc, level desc, log_loss asc;

-- name: reliability
select source, level, n, predicted, observed from mart_soccer_calibration
order by level desc, bin asc;
