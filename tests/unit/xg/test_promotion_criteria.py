"""The accuracy and calibration criteria for promotion."""

import numpy as np
import pandas as pd
import pytest

from rinkhouse.xg.registry.promotion_criteria import (
    list_unmet_calibration_criteria,
    list_unmet_lift_criteria,
    measure_lift,
)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"lift": 4.9e-4}, "the minimum is"),
        ({"seasons_won": 2}, "wins 2 of 4"),
        ({"goals_per_xg": 1.06}, "goals are 1.060"),
        ({"ece": 0.008}, "calibration error"),
        ({"judged_on": "all seasons", "lift_low": -1e-5}, "includes zero"),
    ],
)
def test_promotion_criteria(change, reason):
    metrics = {"judged_on": "20232024", "shots": 120_000, "lift": 5e-4, "lift_low": 1e-4}
    metrics |= {"seasons_won": 3, "seasons": 4, "goals_per_xg": 1.02, "ece": 0.003}
    metrics |= change
    messages = list_unmet_lift_criteria(metrics) + list_unmet_calibration_criteria(
        metrics, expected_goals=8_000
    )
    assert [reason in message for message in messages] == ([True] if reason else [])


@pytest.mark.parametrize(
    ("xg_by_season", "expected_messages"),
    [
        ([0.1, 0.2, 0.2], []),
        ([0.2, 0.2, 0.1], []),
        ([0.3, 0.2, 0.1], ["it wins 1 of 2 seasons, and needs most"]),
        ([0.2, 0.2, 0.2], ["its scores are identical to the serving model's in every season"]),
    ],
)
def test_a_season_with_identical_scores_is_neither_won_nor_lost(xg_by_season, expected_messages):
    index = np.arange(30_000)
    shots = pd.DataFrame({"game_id": index // 100, "is_goal": index % 10 == 0, "reference_xg": 0.2})
    held_out = pd.concat(
        [shots.assign(season=season, xg=xg) for season, xg in enumerate(xg_by_season)],
        ignore_index=True,
    )
    _, metrics = measure_lift(held_out)
    assert metrics["seasons_tied"] == xg_by_season.count(0.2)
    assert list_unmet_lift_criteria(metrics) == expected_messages
