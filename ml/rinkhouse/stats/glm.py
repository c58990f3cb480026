"""Poisson and logistic regression with an independent normal prior on each coefficient."""

from typing import Literal

import numpy as np
from scipy import sparse
from scipy.special import expit

from rinkhouse.stats.metrics import FloatArray

MAX_ITERATIONS = 50
STEP_TOLERANCE = 1e-8


def fit_glm(
    family: Literal["poisson", "logistic"],
    design: sparse.csr_array | FloatArray,
    outcome: FloatArray,
    weight: FloatArray | float,
    prior: FloatArray,
    precision: FloatArray,
    offset: FloatArray | float = 0.0,
) -> FloatArray:
    """Return the posterior mode of the coefficients, by damped Newton iteration.

    scikit-learn's linear models accept neither an offset nor a prior per coefficient.

    Args:
        family: The distribution of `outcome`, used with its canonical link.
        design: A sparse or dense matrix, rows by coefficients. With no rows the result is `prior`.
        outcome: The count or the 0/1 label of each row.
        weight: The likelihood weight of each row, or one weight for all rows.
        prior: The prior mean of each coefficient.
        precision: The inverse prior variance of each coefficient.
        offset: A fixed term of the linear predictor, per row or for all rows.
    """
    coefficients = prior.astype(float)
    for _ in range(MAX_ITERATIONS):
        linear_predictor = design @ coefficients + offset
        mean = np.exp(linear_predictor) if family == "poisson" else expit(linear_predictor)
        variance = mean if family == "poisson" else mean * (1 - mean)
        gradient = design.T @ (weight * (outcome - mean)) - precision * (coefficients - prior)
        information = design.T @ (design * (weight * variance)[:, None])
        if isinstance(information, sparse.sparray):
            information = information.toarray()
        step = np.linalg.solve(information + np.diag(precision), gradient)
        largest_step = np.abs(step).max()
        # Limit each coefficient's change to 1, so that an early step cannot overflow `exp`.
        coefficients += step / max(1.0, largest_step)
        if largest_step < STEP_TOLERANCE:
            break
    return coefficients
