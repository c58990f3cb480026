"""Metrics for predicted probabilities of a binary outcome, and their bootstrap intervals.

Throughout, `labels` holds each row's 0/1 outcome and `probabilities` its prediction.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FloatArray = NDArray[Any]
"""A numeric array of any shape."""

# All models share this bound, so that a comparison does not depend on how each one clips.
MIN_PROBABILITY = 1e-4


def clip_probabilities(probabilities: ArrayLike) -> FloatArray:
    """Keep `probabilities` at least `MIN_PROBABILITY` away from 0 and 1."""
    return np.clip(np.asarray(probabilities, dtype=float), MIN_PROBABILITY, 1 - MIN_PROBABILITY)


def compute_row_log_loss(labels: ArrayLike, probabilities: ArrayLike) -> FloatArray:
    """Return the log loss of each row, after clipping `probabilities`."""
    clipped = clip_probabilities(probabilities)
    return -np.log(np.where(np.asarray(labels, dtype=bool), clipped, 1 - clipped))


def compute_log_loss(labels: ArrayLike, probabilities: ArrayLike) -> float:
    """Return the mean log loss, after clipping `probabilities`."""
    return float(compute_row_log_loss(labels, probabilities).mean())


def compute_brier_score(labels: ArrayLike, probabilities: ArrayLike) -> float:
    """Return the mean squared difference between `probabilities` and `labels`."""
    errors = np.asarray(probabilities, dtype=float) - np.asarray(labels, dtype=float)
    return float(np.mean(errors**2))


def compute_auc_from_counts(positives: FloatArray, negatives: FloatArray) -> float:
    """Return the area under the ROC curve, or NaN if a class is empty. Ties count as half.

    Unlike scikit-learn's `roc_auc_score` it does not sort, so a bootstrap can sort once.

    Args:
        positives: The count or weight of positive rows at each distinct score, in ascending order.
        negatives: The same for negative rows.
    """
    pair_count = positives.sum() * negatives.sum()
    negatives_below = np.cumsum(negatives) - negatives / 2
    return float(np.sum(positives * negatives_below) / pair_count) if pair_count else float("nan")


def compute_auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """Return the area under the ROC curve of `scores`, or NaN if `labels` has only one class."""
    labels = np.asarray(labels, dtype=float)
    ranks = np.unique(np.asarray(scores), return_inverse=True)[1]
    return compute_auc_from_counts(np.bincount(ranks, labels), np.bincount(ranks, 1 - labels))


def compute_calibration_bins(
    labels: ArrayLike, probabilities: ArrayLike, bins: int = 10
) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Return the mean prediction, observed rate and row count of up to `bins` equal-count bins."""
    labels, probabilities = np.asarray(labels, dtype=float), np.asarray(probabilities, dtype=float)
    order = np.argsort(probabilities, kind="stable")
    bin_rows = [rows for rows in np.array_split(order, bins) if len(rows)]
    return (
        np.array([probabilities[rows].mean() for rows in bin_rows]),
        np.array([labels[rows].mean() for rows in bin_rows]),
        np.array([len(rows) for rows in bin_rows], dtype=float),
    )


def compute_calibration_error(labels: ArrayLike, probabilities: ArrayLike, bins: int = 10) -> float:
    """Return the expected calibration error over `bins` equal-count bins."""
    predicted, observed, row_counts = compute_calibration_bins(labels, probabilities, bins)
    return float(np.average(np.abs(predicted - observed), weights=row_counts))


def compute_bootstrap_interval(
    statistic: Callable[[FloatArray], ArrayLike], clusters: ArrayLike, draws: int = 200
) -> tuple[FloatArray, FloatArray]:
    """Return the bounds of a 95% percentile interval from a seeded cluster bootstrap.

    Args:
        statistic: Maps each row's count in a resample to a number, or to an array of numbers.
        clusters: The cluster of each row, such as its game id. Clusters are resampled whole.
        draws: The number of resamples.
    """
    cluster_ids, cluster_index = np.unique(np.asarray(clusters), return_inverse=True)
    cluster_count = len(cluster_ids)
    resamples = np.random.default_rng(0).multinomial(
        cluster_count, np.full(cluster_count, 1 / cluster_count), size=draws
    )
    values = [statistic(counts[cluster_index].astype(float)) for counts in resamples]
    low, high = np.apply_along_axis(_compute_percentile_interval, 0, np.array(values, dtype=float))
    return np.asarray(low), np.asarray(high)


def _compute_percentile_interval(values: FloatArray) -> FloatArray:
    finite = values[np.isfinite(values)]
    return np.quantile(finite, [0.025, 0.975]) if len(finite) else np.full(2, np.nan)


def compute_bootstrap_mean_interval(values: ArrayLike, clusters: ArrayLike) -> tuple[float, float]:
    """Return a 95% interval for the mean of `values`, resampling the rows' `clusters` whole."""
    cluster_ids, cluster_index = np.unique(np.asarray(clusters), return_inverse=True)
    sums = np.bincount(cluster_index, np.asarray(values, dtype=float))
    row_counts = np.bincount(cluster_index)
    low, high = compute_bootstrap_interval(
        lambda counts: counts @ sums / (counts @ row_counts), cluster_ids, draws=1000
    )
    return float(low), float(high)
