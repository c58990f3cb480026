"""The limit and the standard error of the clock test."""

import numpy as np
import pandas as pd
import pytest

from rinkhouse.gates.sensitivity import check_relative_change, estimate_relative_change
from rinkhouse.xg.clock_gate import describe_clock_failure


@pytest.mark.parametrize(
    ("shift", "is_rejected"), [(-0.031, True), (0.031, True), (-0.029, False), (0.029, False)]
)
def test_the_limit_for_promotion_is_two_sided(shift, is_rejected):
    assert (describe_clock_failure(shift) is not None) == is_rejected


@pytest.mark.parametrize("shift", [-0.04, 0.04])
@pytest.mark.parametrize(("game_count", "is_rejected"), [(10, False), (1000, True)])
def test_the_gate_allows_for_sampling_error(shift, game_count, is_rejected):
    before = pd.Series(np.ones(game_count))
    after = before + shift + np.resize([-0.05, 0.05], game_count)
    failures, _ = check_relative_change(before, after, 0.03, standard_errors=2)
    assert bool(failures) == is_rejected


def test_the_standard_error_matches_the_sampling_distribution():
    random = np.random.default_rng(0)
    estimates = []
    for _ in range(400):
        before = pd.Series(random.gamma(4, size=240))
        estimates.append(estimate_relative_change(before, before * random.normal(0.98, 0.05, 240)))
    changes, standard_errors = np.transpose(estimates)
    assert changes.mean() == pytest.approx(-0.02, abs=0.001)
    assert standard_errors.mean() == pytest.approx(changes.std(), rel=0.15)
