"""The model recovers the true talent in a simulated league with a large talent variance."""

import json

import numpy as np
import pandas as pd
import pytest

from support.harness import query_frame, run_cli

WAREHOUSE = "warehouse.duckdb"


@pytest.fixture(scope="module")
def high_variance_home(build_once):
    def build_home(home):
        run_cli(home, "simulate", home / "league", "--seasons=2", "--games=200", "--talent=3")
        run_cli(home, "import", home / "league")
        run_cli(home, "build")

    return build_once("winprob-high-variance", build_home)


@pytest.fixture(scope="module")
def true_talent(high_variance_home):
    truth = json.loads((high_variance_home / "league" / "truth.json").read_bytes())["truth"]
    return pd.DataFrame(truth["players"]).set_index("player_id")


def test_goalie_advice_correlates_with_true_talent(high_variance_home, true_talent):
    decisions = query_frame(
        high_variance_home,
        "from mart_goalie_decision where season = 20112012 and moment = 'intermission' "
        "and game_seconds = 1200",
    )
    true_difference = (
        true_talent.saving[decisions.backup_id].to_numpy()
        - true_talent.saving[decisions.starter_id].to_numpy()
    )
    assert np.corrcoef(true_difference, decisions.difference)[0, 1] > 0.6


def test_lineup_attempts_correlate_with_true_talent(high_variance_home, true_talent):
    dressed = query_frame(high_variance_home, "from intermediate.int_game_player", WAREHOUSE)
    true_impact = (true_talent.ev_offence + true_talent.ev_defence)[dressed.player_id].to_numpy()
    true_lineup_impact = pd.Series(np.where(dressed.is_home, true_impact, -true_impact)).groupby(
        dressed.game_id
    )
    games = query_frame(
        high_variance_home,
        "from intermediate.int_winprob_matchup where is_played and season > 20102011",
        WAREHOUSE,
    )
    assert np.corrcoef(true_lineup_impact.sum()[games.game_id], games.lineup_attempts)[0, 1] > 0.6


def test_team_strength_lowers_pregame_log_loss(high_variance_home):
    loss = (
        query_frame(
            high_variance_home,
            "from mart_win_probability_quality "
            "where season = 20112012 and game_type = 'regular' and period = 0",
        )
        .set_index("model")
        .log_loss
    )
    assert loss["default"] < loss["score-clock"] - 0.03
    assert loss["paper"] < loss["score-clock"]
