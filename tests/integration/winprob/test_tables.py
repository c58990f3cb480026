"""Invariants of the published win probability tables."""

import numpy as np
import pytest
from sklearn.metrics import log_loss, roc_auc_score

from support.harness import query_frame, query_scalar


def test_every_game_has_each_minute_from_each_model(demo_home):
    minutes = query_frame(demo_home, "from fct_win_probability order by game_id, game_seconds")
    games = query_scalar(demo_home, "select count(*) from dim_game")
    assert minutes.game_seconds.tolist() == list(range(0, 3600, 60)) * games
    probabilities = minutes.filter(like="probability")
    assert ((probabilities > 0) & (probabilities < 1)).all(axis=None)


@pytest.mark.parametrize("table", ["fct_win_probability", "fct_event_win_probability"])
def test_away_win_probability_predicts_away_wins_in_the_last_minute(demo_home, table):
    rows = query_frame(
        demo_home,
        f"select away_win_probability, away_score > home_score as away_won from {table} "
        "join dim_game using (game_id) where game_seconds between 3540 and 3599",
    )
    assert roc_auc_score(rows.away_won, rows.away_win_probability) > 0.9
    assert rows.away_win_probability.mean() == pytest.approx(rows.away_won.mean(), abs=0.04)


def test_forecasts_favour_the_team_with_the_better_xg_form(demo_home):
    forecasts = query_frame(
        demo_home,
        "from mart_game_forecast join intermediate.int_winprob_matchup using (game_id)",
        "warehouse.duckdb",
    )
    assert forecasts.team_xg.corr(forecasts.home_win_probability) > 0.5
    assert forecasts.team_xg.corr(forecasts.away_win_probability) < -0.5


@pytest.mark.parametrize(("event_type", "sign"), [("goal", 1), ("penalty", -1)])
def test_goals_add_win_probability_and_penalties_subtract_it(demo_home, event_type, sign):
    plays = query_frame(
        demo_home, f"from fct_event_win_probability where event_type = '{event_type}'"
    )
    assert (sign * plays.win_probability_added).min() >= 0
    assert (sign * plays.win_probability_added).mean() > 0.005


def test_the_final_probability_equals_the_result(demo_home):
    final_states = query_frame(
        demo_home,
        "select last_period_type, home_won, arg_max(home_win_probability, event_order) "
        "as probability "
        "from fct_event_win_probability join dim_game using (game_id) group by game_id, 1, 2",
    )
    assert set(final_states.last_period_type) == {"REG", "OT", "SO"}
    assert final_states.probability.tolist() == final_states.home_won.astype(float).tolist()


def test_a_minute_row_excludes_a_goal_in_the_same_second(demo_home):
    goals = query_frame(
        demo_home,
        "select minutes.home_win_probability as at_minute, home_win_probability_before as before "
        "from fct_event_win_probability join fct_win_probability as minutes "
        "using (game_id, game_seconds) where event_type = 'goal'",
    )
    assert len(goals) > 10
    assert (goals.at_minute - goals.before).abs().median() < 1e-5


def test_leverage_is_highest_when_a_close_game_is_nearly_over(demo_home):
    def get_mean_leverage(where):
        return query_scalar(
            demo_home,
            "select avg(leverage) from fct_event_win_probability join "
            "(select game_id, event_id, abs(home_goals_before - away_goals_before) as margin "
            f"from fct_event) using (game_id, event_id) where {where}",
        )

    assert get_mean_leverage("game_seconds = 0") == pytest.approx(1, abs=0.05)
    assert get_mean_leverage("game_seconds between 3400 and 3599 and margin = 0") > 2.5
    assert get_mean_leverage("game_seconds between 3400 and 3599 and margin > 3") < 0.01


def test_players_are_credited_with_what_their_attempts_added(demo_home):
    by_play = query_frame(
        demo_home,
        "select events.shooter_id, sum(win_probability_added) as added "
        "from fct_event_win_probability join fct_event as events using (game_id, event_id) "
        "where is_attempt group by 1 order by 1",
    )
    by_player = query_frame(
        demo_home,
        "select player_id, sum(shooting_added) as added "
        "from mart_player_win_probability group by 1",
    ).set_index("player_id")
    assert np.allclose(by_player.added[by_play.shooter_id], by_play.added, atol=1e-4)


def test_a_game_without_history_uses_only_home_advantage(demo_home):
    first = query_frame(
        demo_home,
        "from fct_win_probability join dim_game using (game_id) "
        "where game_seconds = 0 qualify game_date = min(game_date) over ()",
    )
    assert first.home_win_probability.between(0.52, 0.56).all()
    assert np.allclose(first.home_win_probability, first.score_clock_probability)
    assert np.allclose(first.paper_probability, 0.5)


def test_the_quality_mart_agrees_with_scikit_learn(demo_home):
    season = "season = 20122013 and game_type = 'regular'"
    minutes = query_frame(
        demo_home,
        "from fct_win_probability join dim_game using (game_id, season, game_type) "
        f"where {season} and game_seconds between 1200 and 2340",
    )
    row = query_frame(
        demo_home, f"from mart_win_probability_quality where {season} and period = 2"
    ).set_index("model")
    for model, column in [
        ("paper", "paper_probability"),
        ("score-clock", "score_clock_probability"),
    ]:
        labels_and_scores = minutes.home_won, minutes[column]
        assert row.auc[model] == pytest.approx(roc_auc_score(*labels_and_scores))
        assert row.log_loss[model] == pytest.approx(log_loss(*labels_and_scores), abs=1e-4)


def test_each_intermission_and_goal_against_is_a_decision(demo_home):
    counts = query_frame(
        demo_home,
        "select moment, count(*) as n "
        "from mart_goalie_decision where game_seconds < 3600 group by 1",
    ).set_index("moment")
    goals = "select count(*) from fct_event where is_goal and game_seconds < 3600"
    assert counts.n["goal_against"] == query_scalar(demo_home, goals)
    assert counts.n["intermission"] == 4 * query_scalar(demo_home, "select count(*) from dim_game")


def test_advice_follows_the_probability_difference_and_its_threshold(demo_home):
    decisions = query_frame(demo_home, "from mart_goalie_decision where moment != 'trailing_late'")
    gain = (decisions.backup_win_probability - decisions.starter_win_probability).round(6)
    expected = np.select(
        [gain >= 0.01, gain <= -0.01],
        ["play the backup", "play the starter"],
        "too small to matter",
    )
    assert decisions.advice.tolist() == expected.tolist()
    assert decisions.advice.nunique() == 3


def test_actual_pulls_are_detected_and_never_beat_the_best_time(demo_home):
    pulls = query_frame(demo_home, "from mart_goalie_decision where moment = 'trailing_late'")
    assert (pulls.best_pull_win_probability >= pulls.actual_pull_win_probability).all()
    assert (pulls.best_pull_seconds >= pulls.game_seconds).all()
    # Simulated coaches pull 50 seconds sooner when two behind, and never when three.
    planned = pulls[pulls.game_seconds == 3000].groupby("score_diff").actual_pull_seconds.median()
    assert planned[-1] - planned[-2] == pytest.approx(50, abs=20)
    assert pulls[pulls.score_diff == -3].actual_pull_seconds.isna().all()


def test_the_default_is_calibrated_and_beats_the_score_and_clock(demo_home):
    loss = query_frame(
        demo_home,
        "select model, sum(log_loss * games) as total from mart_win_probability_quality "
        "where season > 20102011 group by 1",
    ).set_index("model")
    assert loss.total["default"] < loss.total["score-clock"]
    bins = query_frame(
        demo_home,
        "select sum(moments * (predicted - observed)) / sum(moments) as error "
        "from mart_win_probability_calibration where model = 'default' group by bin",
    )
    assert bins.error.abs().mean() < 0.05
