"""Logistic random effects: a shrunken log-odds offset per player, on top of a base model."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit, logit, softmax

from rinkhouse.stats.metrics import FloatArray, clip_probabilities

Ids = NDArray[np.int64]
Roles = Mapping[str, sparse.csr_array]
"""For each role, such as finishing, an indicator matrix of shots by players."""

PRIOR_SD_GRID = np.linspace(0.005, 0.6, 120)
# The scale of the half-normal hyperprior on a role's prior standard deviation.
HYPERPRIOR_SCALE = 0.25
# Newton's remaining error is about half the square of its last step, here about 0.001.
STEP_TOLERANCE = 0.05
MAX_ITERATIONS = 25
COVARIATE_COEFFICIENT_SD = 0.08


@dataclass(frozen=True)
class RandomEffects:
    """The fitted effects of one role. Each array has one element per player."""

    value: FloatArray
    """The posterior mode of the player's offset, in log odds."""
    se: FloatArray
    information: FloatArray
    """The Fisher information in the player's shots."""
    prior_sd: float

    @property
    def centered_values(self) -> FloatArray:
        """The offsets minus their information-weighted mean."""
        total = self.information.sum()
        return self.value - (self.information @ self.value / total if total else 0)


@dataclass(frozen=True)
class _Prior:
    mean: FloatArray
    mean_variance: FloatArray
    sd: float


def build_indicator_matrix(column: pd.Series) -> tuple[Ids, sparse.csr_array]:
    """Return the sorted distinct ids in `column`, and a 0/1 matrix of rows by those ids.

    Each element of `column` is an id, an Arrow list of ids, or null.
    """
    if isinstance(column.dtype, pd.ArrowDtype) and column.dtype.type is list:
        ids_per_row, flat_ids = column.list.len().fillna(0), column.list.flatten()
    else:
        ids_per_row, flat_ids = column.notna(), column.dropna()
    indices, ids = pd.factorize(flat_ids.to_numpy(dtype=np.int64), sort=True)
    row_starts = np.append(0, ids_per_row.to_numpy(dtype=np.int32).cumsum()).astype(np.int32)
    entries = (np.ones(len(indices)), indices.astype(np.int32), row_starts)
    return ids, sparse.csr_array(entries, shape=(len(column), len(ids)))


def compute_clipped_logit(probability: ArrayLike) -> FloatArray:
    """Return the log odds of `probability`, which clipping keeps finite."""
    return logit(clip_probabilities(probability))


def recalibrate_by_stratum(
    base_margin: FloatArray, outcome: FloatArray, strata: NDArray[np.integer]
) -> FloatArray:
    """Shift the log odds `base_margin` toward the mean `outcome` of each code in `strata`.

    Player effects would otherwise absorb the base model's miscalibration in a stratum.
    """
    probability = expit(base_margin)
    information = np.bincount(strata, probability * (1 - probability))
    shift = np.bincount(strata, outcome - probability) / (information + 1)
    return base_margin + shift[strata]


def estimate_prior_sd(score: FloatArray, information: FloatArray) -> float:
    """Estimate the standard deviation of true player effects, by empirical Bayes.

    The estimate is the posterior mean, because the mode is often zero in a small sample.

    Args:
        score: Each player's observed minus expected count.
        information: The sampling variance of each `score`.
    """
    has_data = information > 0
    variance = information[has_data] + np.outer(PRIOR_SD_GRID, information[has_data]) ** 2
    log_likelihood = -0.5 * (np.log(variance) + score[has_data] ** 2 / variance).sum(axis=1)
    log_prior = -0.5 * (PRIOR_SD_GRID / HYPERPRIOR_SCALE) ** 2
    return float(softmax(log_likelihood + log_prior) @ PRIOR_SD_GRID)


def fit_random_effects(
    roles: Roles,
    outcome: FloatArray,
    base_margin: FloatArray,
    covariates: Mapping[str, FloatArray] | None = None,
) -> dict[str, RandomEffects]:
    """Fit all `roles` jointly, each under its own empirical-Bayes normal prior.

    A fit has thousands of players, so each Newton step is solved by conjugate gradients. The
    dense solver in `glm` would have to form and factorize the Hessian.

    Args:
        roles: The indicator matrix of each role.
        outcome: The 0/1 label of each shot.
        base_margin: The base model's log odds for each shot.
        covariates: For some roles, a matrix of players by covariates that predicts the prior mean.
    """
    design = sparse.hstack(list(roles.values()), format="csr")
    role_boundaries = np.cumsum([matrix.shape[1] for matrix in roles.values()])[:-1]

    def split_by_role(values: FloatArray) -> dict[str, FloatArray]:
        return dict(zip(roles, np.split(values, role_boundaries), strict=True))

    def compute_derivatives(margin: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Return each shot's variance, and each player's score and information."""
        probability = expit(margin)
        weight = probability * (1 - probability)
        return weight, design.T @ (outcome - probability), design.T @ weight

    weight, score, information = compute_derivatives(base_margin)
    priors = {
        role: _estimate_prior(
            split_by_role(score)[role],
            split_by_role(information)[role],
            _count_players_per_shot(matrix),
            (covariates or {}).get(role),
        )
        for role, matrix in roles.items()
    }
    prior_mean = np.concatenate([prior.mean for prior in priors.values()])
    mean_variance = np.concatenate([prior.mean_variance for prior in priors.values()])
    precision = np.concatenate(
        [np.full(len(prior.mean), prior.sd**-2) for prior in priors.values()]
    )
    effects = np.zeros(len(precision))
    for _ in range(MAX_ITERATIONS):
        gradient = score - precision * (effects - prior_mean)
        step = _solve_sparse_step(design, weight, information, precision, gradient)
        effects += np.clip(step, -1, 1)
        if np.abs(step).max(initial=0) < STEP_TOLERANCE:
            break
        weight, score, information = compute_derivatives(base_margin + design @ effects)
    variance = 1 / (information + precision)
    variance += (precision * variance) ** 2 * mean_variance
    return {
        role: RandomEffects(
            value=split_by_role(effects)[role],
            se=split_by_role(np.sqrt(variance))[role],
            information=split_by_role(information)[role],
            prior_sd=prior.sd,
        )
        for role, prior in priors.items()
    }


def _estimate_prior(
    score: FloatArray,
    information: FloatArray,
    players_per_shot: float,
    covariates: FloatArray | None,
) -> _Prior:
    """Regress `score` on `covariates` for the prior mean, and take the SD from the residuals."""
    mean = mean_variance = np.zeros(len(score))
    if covariates is not None:
        centered = covariates - information @ covariates / (information.sum() or 1)
        shrinkage_weight = 1 / (1 + information * estimate_prior_sd(score, information) ** 2)
        precision = (centered.T * information * shrinkage_weight) @ centered
        covariance = np.linalg.inv(precision + np.eye(len(precision)) / COVARIATE_COEFFICIENT_SD**2)
        mean = centered @ covariance @ (centered.T @ (score * shrinkage_weight))
        mean_variance = np.sum(centered @ covariance * centered, axis=1)
    # A shot's residual enters the score of every player on it, which inflates the scores' variance.
    sd = estimate_prior_sd(score - information * mean, information) / np.sqrt(players_per_shot)
    return _Prior(mean, mean_variance, sd)


def predict_by_role(roles: Roles, fitted: Mapping[str, RandomEffects]) -> dict[str, FloatArray]:
    """Return the log odds that each role in `fitted` adds to each shot of `roles`."""
    return {role: roles[role] @ effects.value for role, effects in fitted.items()}


def select_rows(roles: Roles, rows: slice | NDArray) -> Roles:
    """Restrict every indicator matrix in `roles` to the shots `rows`."""
    return {role: matrix[rows] for role, matrix in roles.items()}


def _count_players_per_shot(matrix: sparse.csr_array) -> float:
    return matrix.nnz / np.count_nonzero(np.diff(matrix.indptr)) if matrix.nnz else 1.0


def _solve_sparse_step(
    design: sparse.csr_array,
    weight: FloatArray,
    information: FloatArray,
    precision: FloatArray,
    gradient: FloatArray,
) -> FloatArray:
    """Solve `hessian @ step = gradient` to 1%, with the diagonal as the preconditioner."""
    hessian = LinearOperator(
        (len(gradient), len(gradient)),
        lambda vector: design.T @ (weight * (design @ vector)) + precision * vector,
        dtype=float,
    )
    return cg(hessian, gradient, rtol=0.01, M=sparse.diags_array(1 / (information + precision)))[0]
