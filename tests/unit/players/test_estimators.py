"""The estimators on arrays, compared with scikit-learn or with simulated true values."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import Ridge

from rinkhouse.players import penalty_rates, ridge
from rinkhouse.stats import random_effects


@pytest.fixture
def rng():
    return np.random.default_rng(3)


def sample_lineups(rng, row_count, player_count, players_per_row):
    is_on_ice = (
        rng.random((row_count, player_count)).argsort(axis=1).argsort(axis=1) < players_per_row
    )
    return sparse.csr_array(is_on_ice.astype(float))


def test_regularization_path_matches_scikit_learn(rng):
    players, hours = sample_lineups(rng, 4000, 60, 5), rng.uniform(0.002, 0.03, 4000)
    counts = rng.poisson((55 + players @ rng.normal(0, 3, 60)) * hours)[:, None] * 1.0
    statistics = ridge.compute_sufficient_statistics(players, np.empty((4000, 0)), counts, hours)
    path = ridge.solve_regularization_path(statistics, np.zeros((60, 1), np.float32))
    for penalty, actual in zip(ridge.PENALTIES, path[:, 0].T, strict=True):
        expected = Ridge(penalty).fit(players.toarray(), counts[:, 0] / hours, hours).coef_
        assert actual == pytest.approx(expected, abs=0.01 * np.abs(expected).max())


def test_rapm_intervals_cover_truth_despite_confounded_control(rng):
    row_count, player_count = 60_000, 200
    players, hours = (
        sample_lineups(rng, row_count, player_count, 5),
        rng.uniform(0.005, 0.03, row_count),
    )
    talent = rng.normal(0, 3, player_count)
    # The first player takes most of his shifts with an offensive-zone start, a confounder.
    is_zone_start = rng.random(row_count) < 0.1 + 0.7 * players[:, [0]].toarray()[:, 0]
    counts = rng.poisson(np.maximum(55 + players @ talent + 40 * is_zone_start, 1) * hours)
    statistics = ridge.compute_sufficient_statistics(
        players, is_zone_start[:, None] * 1.0, counts[:, None] * 1.0, hours
    )
    penalty = ridge.estimate_residual_variance(statistics)[0] / 3**2
    rating, se = ridge.compute_posterior(
        statistics, np.zeros((player_count, 1), np.float32), 0, penalty, np.zeros(player_count, int)
    )
    errors = np.abs(rating - (talent - talent.mean())) / se
    assert statistics.hours @ rating == pytest.approx(0, abs=0.01)
    assert 0.91 < np.mean(errors < 1.96) < 0.99
    assert errors[0] < 3


@pytest.mark.parametrize("prior_sd", [0, 0.25])
def test_random_effects_recover_prior_sd(rng, prior_sd):
    shooters, talent = sample_lineups(rng, 60_000, 150, 1), rng.normal(0, prior_sd, 150)
    base_margin = rng.normal(-2.5, 0.8, 60_000)
    goals = (rng.random(60_000) < expit(base_margin + shooters @ talent)).astype(float)
    effects = random_effects.fit_random_effects({"finishing": shooters}, goals, base_margin)[
        "finishing"
    ]
    assert effects.prior_sd == pytest.approx(prior_sd, abs=0.09)
    assert np.mean(np.abs(effects.value - talent) < 1.96 * effects.se) > 0.9


def test_penalty_rating_is_shrunk_more_with_less_ice_time(rng):
    hours = np.r_[1, 60, np.full(300, 30)]
    taken = np.r_[3, 180, rng.poisson(30 * rng.gamma(6, 0.1, 300))]
    skaters = pd.DataFrame({"toi_seconds": hours * 3600, "penalties_taken": taken})
    skaters = skaters.assign(player_id=skaters.index, is_defender=False, penalties_drawn=hours)
    rookie, veteran = penalty_rates.fit_penalty_rates(skaters)["taken"][:2]
    assert -2.4 < veteran < -1.9 < -0.5 < rookie < 0
