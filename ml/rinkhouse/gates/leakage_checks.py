"""Statistical tests for target leakage. Every threshold allows for sampling error."""

import numpy as np
import pandas as pd
from scipy.special import bdtr, bdtrc

from rinkhouse.stats.metrics import FloatArray, compute_auc, compute_auc_from_counts

CheckResult = tuple[list[str], str]
"""The failure messages, and the summary to report when there are none."""

SIGNIFICANCE_LEVEL = 1e-6
STANDARD_ERROR_MULTIPLIER = 3.5
MIN_CLASS_COUNT = 10

TEXT_SENTINELS = {"", "?", "-", "missing", "n/a", "na", "nan", "none", "null", "unknown"}
NUMERIC_SENTINELS = {-9999, -999, -99, -1, 99, 999, 9999, np.inf, -np.inf}


def _is_rate_outside_bounds(
    positive_counts: FloatArray, row_counts: FloatArray, low: float, high: float
) -> np.ndarray:
    """Return where a binomial test finds the rate significantly below `low` or above `high`."""
    positive_counts, row_counts = (
        np.asarray(positive_counts, dtype=int),
        np.asarray(row_counts, dtype=int),
    )
    return (bdtr(positive_counts, row_counts, low) < SIGNIFICANCE_LEVEL) | (
        bdtrc(positive_counts - 1, row_counts, high) < SIGNIFICANCE_LEVEL
    )


def _find_sentinel_values(column: pd.Series) -> list[object]:
    if pd.api.types.is_bool_dtype(column):
        return []
    if pd.api.types.is_numeric_dtype(column):
        extremes = pd.Series([column.min(), column.max()]).dropna()
        return [extreme for extreme in extremes if extreme in NUMERIC_SENTINELS]
    return [
        value for value in column.dropna().unique() if str(value).strip().lower() in TEXT_SENTINELS
    ]


def check_informative_missingness(
    features: pd.DataFrame, outcome: pd.Series, max_odds_ratio: float
) -> CheckResult:
    """Check whether nulls or sentinels in `features` predict the boolean `outcome`.

    A column fails if they change the odds by more than `max_odds_ratio` in either direction.
    """
    labels = outcome.to_numpy(dtype=bool)
    failures = []
    for name, column in features.items():
        missing_masks = {"null": column.isna()} | {
            f"'{value}'": column.isin([value]) for value in _find_sentinel_values(column)
        }
        for label, mask in missing_masks.items():
            missing_labels, present_labels = labels[mask.to_numpy()], labels[~mask.to_numpy()]
            if not len(missing_labels) or not len(present_labels):
                continue
            # Test the smaller group against the larger, whose rate has the lower variance.
            smaller_group, larger_group = sorted((missing_labels, present_labels), key=len)
            odds = (larger_group.sum() + 1) / (len(larger_group) - larger_group.sum() + 1)
            low, high = odds / (odds + max_odds_ratio), odds / (odds + 1 / max_odds_ratio)
            if _is_rate_outside_bounds(
                smaller_group.sum(), np.array(len(smaller_group)), low, high
            ):
                failures.append(
                    f"{name} is {label} on {len(missing_labels):,} rows, where {outcome.name} is "
                    f"{missing_labels.mean():.1%}, against {present_labels.mean():.1%} elsewhere"
                )
    return failures, f"no gap in {features.shape[1]} features predicts {outcome.name}"


def check_deterministic_values(
    features: pd.DataFrame, outcome: pd.Series, min_rate: float, max_rate: float
) -> CheckResult:
    """Check that each value in `features` has an `outcome` rate from `min_rate` to `max_rate`."""
    labels = outcome.to_numpy(dtype=float)
    failures = []
    for name, column in features.items():
        codes, values = pd.factorize(column, use_na_sentinel=False)
        row_counts, positive_counts = np.bincount(codes), np.bincount(codes, labels)
        frequent_codes = np.flatnonzero(row_counts >= MIN_CLASS_COUNT)
        failures += [
            f"{name} is {values[code]} on {row_counts[code]:,} rows, where {outcome.name} is "
            f"{positive_counts[code] / row_counts[code]:.2%}"
            for code in frequent_codes[
                _is_rate_outside_bounds(
                    positive_counts[frequent_codes], row_counts[frequent_codes], min_rate, max_rate
                )
            ][:1]
        ]
    return failures, f"no value of {features.shape[1]} features settles {outcome.name}"


def _compute_auc_threshold(labels: FloatArray, max_auc: float) -> float:
    """Return `max_auc` widened by Hanley and McNeil's standard error for `labels`."""
    positive_count, negative_count, auc = labels.sum(), len(labels) - labels.sum(), max_auc
    if min(positive_count, negative_count) < MIN_CLASS_COUNT:
        return 1.0
    variance = (
        auc * (1 - auc)
        + (positive_count - 1) * (auc / (2 - auc) - auc**2)
        + (negative_count - 1) * (2 * auc**2 / (1 + auc) - auc**2)
    ) / (positive_count * negative_count)
    return min(auc + STANDARD_ERROR_MULTIPLIER * float(np.sqrt(variance)), 0.999)


def _compute_univariate_auc(column: pd.Series, labels: FloatArray) -> float:
    """Return a two-fold cross-validated AUC of the binned `column`, which need not be monotone."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    if pd.api.types.is_numeric_dtype(column) and len(values) > 32:
        numbers = column.to_numpy(dtype=float, na_value=np.inf)
        edges = np.quantile(
            numbers[:: len(labels) // 5000 + 1], np.arange(1, 32) / 32, method="lower"
        )
        codes = np.searchsorted(edges, numbers, side="right")
    cell_index, cell_count = 2 * codes + np.arange(len(labels)) % 2, 2 * (codes.max() + 1)
    row_counts = np.bincount(cell_index, minlength=cell_count).reshape(-1, 2)
    positive_counts = np.bincount(cell_index, labels, minlength=cell_count).reshape(-1, 2)
    rate = (positive_counts + labels.mean()) / (row_counts + 1)
    order = np.argsort(rate[:, ::-1], axis=None)
    return compute_auc_from_counts(
        positive_counts.ravel()[order], (row_counts - positive_counts).ravel()[order]
    )


def _compute_correlation(column: pd.Series, labels: FloatArray) -> float:
    if not pd.api.types.is_numeric_dtype(column):
        return 0.0
    values = column.to_numpy(dtype=float, na_value=np.nan)
    is_finite = np.isfinite(values)
    values, labels = values[is_finite], labels[is_finite]
    if min(labels.sum(), len(labels) - labels.sum()) < MIN_CLASS_COUNT or np.ptp(values) == 0:
        return 0.0
    return float(np.corrcoef(values, labels)[0, 1])


def check_univariate_leakage(
    features: pd.DataFrame, outcome: pd.Series, max_auc: float, max_correlation: float
) -> CheckResult:
    """Check each of `features` against `outcome`, with limits `max_auc` and `max_correlation`."""
    labels = outcome.to_numpy(dtype=float)
    minority_count = min(labels.sum(), len(labels) - labels.sum())
    if minority_count < MIN_CLASS_COUNT:
        return [], "too few rows to tell"
    auc_limit = _compute_auc_threshold(labels, max_auc)
    # The sampling error of the correlation depends on the size of the minority class.
    correlation_limit = max_correlation + STANDARD_ERROR_MULTIPLIER / 2 / np.sqrt(minority_count)
    aucs = {name: _compute_univariate_auc(column, labels) for name, column in features.items()}
    correlations = {name: _compute_correlation(column, labels) for name, column in features.items()}
    failures = [
        f"{name} alone predicts {outcome.name} with AUC {value:.3f}, above {auc_limit:.3f}"
        for name, value in aucs.items()
        if value > auc_limit
    ] + [
        f"{name} correlates with {outcome.name} at {value:.2f}, beyond {correlation_limit:.2f}"
        for name, value in correlations.items()
        if abs(value) > correlation_limit
    ]
    strongest = max(aucs, key=aucs.__getitem__)
    return failures, f"the strongest feature is {strongest}, with AUC {aucs[strongest]:.3f} alone"


def check_holdout_auc(prediction: pd.Series, outcome: pd.Series, max_auc: float) -> CheckResult:
    """Check that the AUC of `prediction` for `outcome` is at most `max_auc` plus sampling error."""
    labels = outcome.to_numpy(dtype=float)
    value, limit = compute_auc(labels, prediction), _compute_auc_threshold(labels, max_auc)
    summary = f"held-out AUC is {value:.3f} on {len(labels):,} rows, and the limit is {limit:.3f}"
    return [f"{summary}: implausibly high, which suggests a leak"] if value > limit else [], summary
