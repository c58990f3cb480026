"""The statistics of a gate that perturbs a model's input and compares the totals of its output."""

import numpy as np
import pandas as pd


def estimate_relative_change(before: pd.Series, after: pd.Series) -> tuple[float, float]:
    """Return `after.sum() / before.sum() - 1` and its standard error. Rows must be independent."""
    row_count, total_before = len(before), before.sum()
    if total_before == 0:
        return 0.0, np.inf
    ratio = after.sum() / total_before
    if row_count < 2:
        return float(ratio - 1), np.inf
    residuals = after - ratio * before
    return float(ratio - 1), float(residuals.std() * np.sqrt(row_count) / total_before)


def check_relative_change(
    before: pd.Series, after: pd.Series, max_relative_change: float, standard_errors: float
) -> tuple[list[str], str]:
    """Check that the totals of `before` and `after` agree. Return the failures and a summary.

    The limit is `max_relative_change` in either direction, plus `standard_errors` standard errors.
    """
    change, standard_error = estimate_relative_change(before, after)
    allowance = standard_errors * standard_error
    summary = (
        f"{after.name} differs from {before.name} by {change:+.2%} in total, and the limit is "
        f"{max_relative_change:.0%} either way, plus {allowance:.2%} for sampling error"
    )
    if abs(change) <= max_relative_change + allowance:
        return [], summary
    return [summary], summary
