"""The shared AUC and Newton solver, compared with scikit-learn."""

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.metrics import roc_auc_score

from rinkhouse.stats.glm import fit_glm
from rinkhouse.stats.metrics import compute_auc


def test_auc_matches_scikit_learn_with_tied_scores():
    rng = np.random.default_rng(0)
    scores = rng.random(500).round(1)
    labels = rng.random(500) < scores
    assert compute_auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))


def test_auc_of_one_class_is_nan():
    assert np.isnan(compute_auc([1, 1], [0.2, 0.7]))


@pytest.mark.parametrize("matrix_type", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("family", ["logistic", "poisson"])
def test_glm_matches_scikit_learn(family, matrix_type):
    rng = np.random.default_rng(0)
    design = rng.normal(size=(400, 3))
    outcome = (rng.random(400) < expit(design @ [1, -0.5, 0])).astype(float)
    options = {"fit_intercept": False, "solver": "newton-cholesky", "tol": 1e-10}
    reference = {
        "logistic": LogisticRegression(C=1 / 4, **options),
        "poisson": PoissonRegressor(alpha=4 / 400, **options),
    }[family].fit(design, outcome)
    actual = fit_glm(family, matrix_type(design), outcome, 1.0, np.zeros(3), np.full(3, 4.0))
    assert actual == pytest.approx(reference.coef_.ravel(), abs=1e-6)
