"""Additive explanations of log odds, and the rules that carry them through a model's stages."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from rinkhouse.stats.metrics import FloatArray


class Explanation(NamedTuple):
    """For each shot, `baseline` plus its row of `contributions` is its log odds."""

    baseline: FloatArray
    contributions: pd.DataFrame

    @classmethod
    def from_margins(cls, margins: FloatArray, contributions: pd.DataFrame) -> "Explanation":
        """Return the explanation of `margins`, given SHAP values without their expected value."""
        contributions = contributions.astype(float).reset_index(drop=True)
        return cls(margins - contributions.to_numpy().sum(axis=1), contributions)

    @property
    def margins(self) -> FloatArray:
        return self.baseline + self.contributions.to_numpy().sum(axis=1)

    def add_stage(self, other: "Explanation") -> "Explanation":
        """Return the explanation of the sum of both log odds."""
        contributions = self.contributions.add(other.contributions, fill_value=0.0)
        return Explanation(self.baseline + other.baseline, contributions)

    def distribute_remainder(self, margins: FloatArray) -> "Explanation":
        """Return an explanation of `margins`, which a nonlinear step has moved from `self.margins`.

        Each feature takes a share of the difference in proportion to its absolute contribution.
        Scaling by a ratio of sums instead would be unstable where contributions cancel.
        """
        magnitudes = self.contributions.abs()
        shares = magnitudes.div(magnitudes.sum(axis=1), axis=0).fillna(0.0)
        contributions = self.contributions + shares.mul(margins - self.margins, axis=0)
        return Explanation.from_margins(margins, contributions)


def estimate_shap_values(
    predict_margin: Callable[[pd.DataFrame], FloatArray],
    shots: pd.DataFrame,
    background: pd.DataFrame,
) -> pd.DataFrame:
    """Estimate SHAP values of any model, with one seeded feature order per `background` row.

    `shots` and `background` have the same columns and dtypes. Each result row adds up exactly to
    the shot's margin minus the mean margin of `background`.
    """
    background_count, feature_count = background.shape
    random = np.random.default_rng(0)
    ranks = np.array([random.permutation(feature_count) for _ in range(background_count)])
    # One pair for each background row and shot. Step `rank` swaps in the feature with that rank.
    background_indices = np.repeat(np.arange(background_count), len(shots))
    shot_indices = np.tile(np.arange(len(shots)), background_count)
    rows = pd.concat([background, shots], ignore_index=True)
    margins = []
    for rank in range(feature_count + 1):
        columns = {
            name: rows[name].array.take(
                np.where(
                    ranks[background_indices, column_index] < rank,
                    background_count + shot_indices,
                    background_indices,
                )
            )
            for column_index, name in enumerate(rows.columns)
        }
        margins.append(predict_margin(pd.DataFrame(columns)).reshape(background_count, -1))
    changes = np.diff(margins, axis=0)
    values = changes[ranks, np.arange(background_count)[:, np.newaxis]].mean(axis=0)
    return pd.DataFrame(values.T, columns=rows.columns)
