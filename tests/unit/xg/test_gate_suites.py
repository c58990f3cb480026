"""Each suite in expectations/ accepts a valid table and rejects a corrupted one."""

import numpy as np
import pandas as pd
import pytest

from rinkhouse.gates.suites import run_suite
from support.harness import ROOT

ROW_COUNT = 400
INDEX = np.arange(ROW_COUNT)
OUTCOME = INDEX % 5 == 0
NOISE = np.random.default_rng(0).random(ROW_COUNT)
LEAK = OUTCOME + NOISE / 10
NULL_ON_OUTCOME = np.where(OUTCOME, np.nan, NOISE)
CUTOFF, DAY_BEFORE = pd.Timestamp("2022-11-20"), pd.Timestamp("2022-11-19")

# By suite: the valid columns, the suite's parameters, and replacements that it must reject.
CASES = {
    "rapm_design": (
        {"seconds": 30, "xg": 0.1, "attempts": 1, "has_attempt": OUTCOME, "control": NOISE},
        {"controls": ["control"]},
        [{"seconds": 0}, {"xg": -0.1}, {"xg": NULL_ON_OUTCOME}, {"attempts": 0}, {"control": LEAK}],
    ),
    "shot_clock": (
        {"recorded_xg": 1.0, "earlier_xg": 1.01},
        {"max_relative_change": 0.03},
        [{"earlier_xg": 1.1}, {"earlier_xg": 0.9}],
    ),
    "shot_columns": (
        {"name": "x", "role": "feature", "is_used": True},
        {},
        [{"role": None}, {"role": "outcome"}],
    ),
    "shot_features": (
        {"is_goal": OUTCOME, "x": NOISE},
        {"features": ["x"]},
        [{"x": LEAK}, {"x": NULL_ON_OUTCOME}, {"x": np.where(OUTCOME, 0, NOISE)}],
    ),
    "shot_predictions": (
        {"is_goal": OUTCOME, "xg": NOISE},
        {},
        [{"xg": LEAK}, {"xg": NULL_ON_OUTCOME}],
    ),
    "skater_traits": (
        {"player_id": INDEX, "toi_seconds": 600, "penalties_taken": 1, "penalties_drawn": 1},
        {},
        [
            {"player_id": None},
            {"toi_seconds": 0},
            {"penalties_taken": None},
            {"penalties_drawn": None},
        ],
    ),
    "skill_design": (
        {"is_goal": OUTCOME, "xg": NOISE, "xg_release": "a", "shooter_id": 1, "goalie_id": 2},
        {},
        [{"xg": LEAK}, {"xg_release": np.where(OUTCOME, "a", "b")}, {"goalie_id": NULL_ON_OUTCOME}],
    ),
    "soccer_cutoff": (
        {
            "cutoff": CUTOFF,
            "result_date": DAY_BEFORE,
            "feature_date": DAY_BEFORE,
            "training_date": DAY_BEFORE,
        },
        {},
        [{"result_date": CUTOFF}, {"feature_date": CUTOFF}, {"training_date": CUTOFF}],
    ),
    "soccer_features": (
        {"player_key": INDEX, "recent_goals": 3},
        {"columns": ["player_key", "recent_goals"]},
        [{"tournament_goals": 1}, {"player_key": 1}, {"recent_goals": -1}],
    ),
    "winprob_games": (
        {"home_won": OUTCOME, "rating": NOISE},
        {"features": ["rating"]},
        [{"rating": LEAK}, {"rating": NULL_ON_OUTCOME}],
    ),
    "winprob_starts": (
        {"shots_on_goal": 30, "shots_faced": 30, "goals_against": 3},
        {},
        [{"shots_on_goal": None}, {"shots_faced": NULL_ON_OUTCOME}, {"goals_against": 31}],
    ),
}


def list_failures(suite, columns, parameters):
    results = run_suite(suite, pd.DataFrame(columns, index=INDEX), parameters)
    return [result["evidence"] for result in results if not result["passed"]]


@pytest.mark.parametrize("suite", sorted(path.stem for path in ROOT.glob("expectations/*.json")))
def test_a_suite_accepts_a_valid_table_and_rejects_each_corruption(suite):
    columns, parameters, corruptions = CASES[suite]
    assert list_failures(suite, columns, parameters) == []
    for corruption in corruptions:
        assert list_failures(suite, columns | corruption, parameters), list(corruption)
