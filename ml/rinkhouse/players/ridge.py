"""Time-weighted ridge regression of rates on players, solved from Gram matrices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from rinkhouse.stats.metrics import FloatArray

# The unit of a ridge penalty is hours: the prior weighs as much as that much ice time.
PENALTIES = 10 * 1.6 ** np.arange(-3, 8)
# A log-normal prior on the penalty, which selects 10 hours when there is little held-out data.
PENALTY_LOG_PRIOR = -0.5 * (np.log(PENALTIES / 10) / 1.5) ** 2

RESIDUAL_TOLERANCE = 0.003
MAX_ITERATIONS = 40

# Single precision halves the run time, and its rounding error is far below the standard errors.
Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class SufficientStatistics:
    """The additive statistics of a set of rows from which the regression can be solved."""

    gram: Matrix
    """X'WX with the controls projected out, players by players."""
    cross_product: FloatArray
    """X'Wy with the controls projected out, players by outcomes."""
    hours: FloatArray
    """Each player's ice time."""
    totals: FloatArray
    """X' times the outcome counts, players by outcomes."""
    sum_of_squares: FloatArray
    """Each outcome's time-weighted sum of squares about its mean rate."""
    row_count: int

    def __add__(self, other: "SufficientStatistics") -> "SufficientStatistics":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        return SufficientStatistics(**sums)


def compute_sufficient_statistics(
    design: sparse.csr_array, controls: FloatArray, counts: FloatArray, hours: FloatArray
) -> SufficientStatistics:
    """Reduce rows to their statistics, projecting out an intercept and the controls.

    Args:
        design: Rows by players, with entries 0, 1 or -1.
        controls: Rows by unpenalized controls. Their coefficients are specific to these rows.
        counts: Rows by outcomes. The response is `counts / hours`.
        hours: The duration of each row, which is also its weight.
    """
    controls = np.column_stack([np.ones(len(hours)), controls])
    weighted_controls, transposed = controls * hours[:, None], design.T.tocsr()
    # The jitter keeps the matrix positive definite when a control is constant.
    jitter = 1e-7 * np.eye(controls.shape[1])
    cholesky = linalg.cholesky(controls.T @ weighted_controls + jitter, lower=True)
    design_projection = linalg.solve_triangular(
        cholesky, (transposed @ weighted_controls).T, lower=True
    )
    count_projection = linalg.solve_triangular(cholesky, controls.T @ counts, lower=True)
    weighted_transposed = transposed.astype(np.float32)
    weighted_transposed.data *= hours[weighted_transposed.indices]
    gram = (weighted_transposed @ design.astype(np.float32)).toarray()
    player_hours, totals = gram.diagonal().astype(float), transposed @ counts
    single_precision_projection = design_projection.astype(np.float32)
    gram -= single_precision_projection.T @ single_precision_projection
    expected_counts = np.outer(hours, counts.sum(axis=0)) / hours.sum()
    return SufficientStatistics(
        gram=gram,
        cross_product=totals - design_projection.T @ count_projection,
        hours=player_hours,
        totals=totals,
        sum_of_squares=(1 / hours) @ (counts - expected_counts) ** 2,
        row_count=len(hours),
    )


def pool_statistics(
    members: Sequence[tuple[SufficientStatistics, NDArray]], player_count: int, outcome_count: int
) -> SufficientStatistics:
    """Sum statistics that cover different sets of players.

    Args:
        members: Pairs of statistics and the indices of their players in the result.
        player_count: The number of players in the result.
        outcome_count: The number of outcomes.
    """
    gram = np.zeros((player_count, player_count), np.float32)
    cross_product, totals = np.zeros((2, player_count, outcome_count))
    hours, sum_of_squares = np.zeros(player_count), np.zeros(outcome_count)
    for member, indices in members:
        # Adding row by row stays in the CPU cache, and is several times faster than `np.ix_`.
        for index, row in zip(indices, member.gram, strict=True):
            gram[index][indices] += row
        cross_product[indices] += member.cross_product
        totals[indices] += member.totals
        hours[indices] += member.hours
        sum_of_squares += member.sum_of_squares
    row_count = sum(member.row_count for member, _ in members)
    return SufficientStatistics(gram, cross_product, hours, totals, sum_of_squares, row_count)


def build_covariate_basis(covariates: FloatArray) -> Matrix:
    """Return B such that the penalty matrix I - BB' shrinks toward a regression on `covariates`.

    I - BB' is the prior precision of `individual effect + covariates @ coefficients` when both
    have standard normal priors. `covariates` has one row per player.
    """
    cholesky = linalg.cholesky(covariates.T @ covariates + np.eye(covariates.shape[1]), lower=True)
    return linalg.solve_triangular(cholesky, covariates.T, lower=True).T.astype(np.float32)


def solve_regularization_path(
    statistics: SufficientStatistics, basis: Matrix, penalties: FloatArray = PENALTIES
) -> Matrix:
    """Return the ridge coefficients, indexed by player, outcome and penalty.

    Adjacent penalties have similar solutions, so all are solved in one subspace, which each
    iteration extends with the preconditioned residuals (Davidson's method).

    Args:
        statistics: The training data.
        basis: The result of `build_covariate_basis`.
        penalties: The ridge penalties, in hours.
    """
    player_count, outcome_count = statistics.cross_product.shape
    scale = np.linalg.norm(statistics.cross_product, axis=0) + 1e-9
    targets = np.repeat(statistics.cross_product / scale, len(penalties), axis=1).astype(np.float32)
    penalty = np.tile(penalties, outcome_count).astype(np.float32)
    preconditioner = statistics.gram.diagonal()[:, None] + penalty
    subspace = gram_subspace = np.empty((player_count, 0), np.float32)
    directions = np.column_stack([basis, targets / preconditioner])
    for _ in range(MAX_ITERATIONS):
        extension = _compute_orthonormal_extension(directions, subspace)
        subspace = np.column_stack([subspace, extension])
        gram_subspace = np.column_stack([gram_subspace, statistics.gram @ extension])
        reduced_basis = (basis.T @ subspace).astype(float)
        reduced_prior = np.eye(subspace.shape[1]) - reduced_basis.T @ reduced_basis
        reduced_gram = (subspace.T @ gram_subspace).astype(float)
        eigenvalues, eigenvectors = linalg.eigh(reduced_gram, reduced_prior)
        denominators = np.maximum(eigenvalues, 0)[:, None] + penalty
        weights = eigenvectors @ (eigenvectors.T @ (subspace.T @ targets) / denominators)
        solution = subspace @ weights.astype(np.float32)
        fitted = gram_subspace @ weights.astype(np.float32)
        residuals = targets - fitted - penalty * (solution - basis @ (basis.T @ solution))
        if np.linalg.norm(residuals, axis=0).max() < RESIDUAL_TOLERANCE:
            break
        directions = residuals / preconditioner
    return solution.reshape(player_count, outcome_count, -1) * scale[:, None].astype(np.float32)


def _compute_orthonormal_extension(directions: Matrix, subspace: Matrix) -> Matrix:
    """Return an orthonormal basis for the component of `directions` orthogonal to `subspace`."""
    directions = directions / (np.linalg.norm(directions, axis=0) + np.float32(1e-20))
    # The second pass removes the single-precision rounding error of the first.
    for _ in range(2):
        directions = directions - subspace @ (subspace.T @ directions)
        eigenvalues, eigenvectors = np.linalg.eigh(directions.T @ directions)
        is_retained = eigenvalues > 1e-3
        directions = directions @ (eigenvectors[:, is_retained] / np.sqrt(eigenvalues[is_retained]))
    return directions


def compute_sse_reduction(coefficients: Matrix, held_out: SufficientStatistics) -> FloatArray:
    """Return the squared error that `coefficients` save on `held_out`, by outcome and penalty."""
    fitted = held_out.gram @ coefficients.reshape(len(coefficients), -1)
    fitted = fitted.reshape(coefficients.shape)
    return np.sum(coefficients * (2 * held_out.cross_product[:, :, None] - fitted), axis=0)


def estimate_residual_variance(statistics: SufficientStatistics) -> FloatArray:
    """Return each outcome's total variance per hour. The regression explains very little of it."""
    return np.maximum(statistics.sum_of_squares, 1e-9) / max(statistics.row_count - 1, 1)


def select_penalties(
    sse_reduction: FloatArray, statistics: SufficientStatistics
) -> NDArray[np.intp]:
    """Return for each outcome the index in `PENALTIES` with the highest posterior density.

    Args:
        sse_reduction: The result of `compute_sse_reduction`, summed over the validation splits.
        statistics: The data from which to estimate the residual variance.
    """
    log_likelihood = sse_reduction / (2 * estimate_residual_variance(statistics)[:, None])
    return np.argmax(log_likelihood + PENALTY_LOG_PRIOR, axis=1)


def compute_posterior(
    statistics: SufficientStatistics,
    basis: Matrix,
    outcome_index: int,
    penalty: float,
    groups: NDArray[np.integer],
) -> tuple[FloatArray, FloatArray]:
    """Return one outcome's group-centered coefficients and their posterior standard errors.

    Args:
        statistics: The training data.
        basis: The result of `build_covariate_basis`.
        outcome_index: The outcome's column in `statistics.cross_product`.
        penalty: The ridge penalty, in hours.
        groups: Each player's group code. A group's time-weighted mean coefficient is zero.
    """
    precision = statistics.gram - (np.float32(penalty) * basis) @ basis.T
    precision[np.diag_indices_from(precision)] += penalty
    # `precision` is symmetric, and its transpose is Fortran-ordered, so LAPACK makes no copy.
    cholesky = linalg.cholesky(precision.T, overwrite_a=True, check_finite=False)
    # The posterior covariance is proportional to `factor @ factor.T`.
    factor = linalg.lapack.strtri(cholesky, overwrite_c=True)[0]
    cross_product = statistics.cross_product[:, outcome_index].astype(np.float32)
    coefficients = factor @ (factor.T @ cross_product)
    group_factor = _compute_time_weights(groups, statistics.hours).astype(np.float32) @ factor
    # The variance of a player's coefficient minus his group's mean.
    variance = (
        np.einsum("ij,ij->i", factor, factor)
        - 2 * (factor @ group_factor.T)[np.arange(len(groups)), groups]
        + np.sum(group_factor**2, axis=1)[groups]
    )
    se = np.sqrt(estimate_residual_variance(statistics)[outcome_index] * np.maximum(variance, 0))
    return center_by_group(coefficients.astype(float), groups, statistics.hours), se


def center_by_group(
    values: FloatArray, groups: NDArray[np.integer], hours: FloatArray
) -> FloatArray:
    """Subtract from `values` their mean within each of `groups`, weighted by `hours`."""
    return values - (_compute_time_weights(groups, hours) @ values)[groups]


def _compute_time_weights(groups: NDArray[np.integer], hours: FloatArray) -> FloatArray:
    """Return each player's share of his group's ice time, as a matrix of groups by players."""
    group_hours = (groups == np.arange(groups.max() + 1)[:, None]) * hours
    return group_hours / np.maximum(group_hours.sum(axis=1, keepdims=True), 1e-9)
