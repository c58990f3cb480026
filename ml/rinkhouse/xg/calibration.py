"""Calibrators, which map a learner's log odds (margins) to those observed on held-out shots."""

import msgspec
import numpy as np
from scipy.special import expit, logit

from rinkhouse.stats.glm import fit_glm
from rinkhouse.stats.metrics import FloatArray, clip_probabilities
from rinkhouse.xg.learners.attribution import Explanation

# The prior SD of the changes to Platt's intercept and slope. It limits the effect of a few games.
PRIOR_SD = 0.07


class PlattCalibrator(msgspec.Struct, tag="Platt"):
    intercept: float = 0.0
    slope: float = 1.0

    def apply_to_margins(self, margins: FloatArray) -> FloatArray:
        return self.intercept + self.slope * margins

    def apply_to_explanation(self, explanation: Explanation) -> Explanation:
        baseline, contributions = explanation
        return Explanation(self.apply_to_margins(baseline), self.slope * contributions)


class IsotonicCalibrator(msgspec.Struct, tag="Isotonic"):
    margins: list[float]
    rates: list[float]

    def apply_to_margins(self, margins: FloatArray) -> FloatArray:
        return logit(clip_probabilities(np.interp(margins, self.margins, self.rates)))

    def apply_to_explanation(self, explanation: Explanation) -> Explanation:
        # Rounding keeps float32 noise from moving a constant baseline across a step of the map.
        baseline = self.apply_to_margins(explanation.baseline.round(3))
        return Explanation(baseline, explanation.contributions).distribute_remainder(
            self.apply_to_margins(explanation.margins)
        )


Calibrator = PlattCalibrator | IsotonicCalibrator


def fit_calibrator(kind: str, margins: FloatArray, goals: FloatArray) -> Calibrator:
    """Fit a `platt` or `isotonic` map from `margins` to 0/1 `goals`. `none` is the identity."""
    if kind == "isotonic":
        from sklearn.isotonic import IsotonicRegression

        regression = IsotonicRegression().fit(margins, goals)
        return IsotonicCalibrator(
            regression.X_thresholds_.tolist(), regression.y_thresholds_.tolist()
        )
    return _fit_platt(margins, goals) if kind == "platt" else PlattCalibrator()


def _fit_platt(margins: FloatArray, goals: FloatArray) -> PlattCalibrator:
    """Fit changes to the intercept and slope, each with a normal prior centered on zero."""
    center = np.average(margins, weights=expit(margins))
    design = np.column_stack([np.ones_like(margins), margins - center])
    intercept_change, slope_change = fit_glm(
        "logistic",
        design,
        goals,
        1.0,
        np.zeros(2),
        np.full(2, 1 / PRIOR_SD**2),
        offset=margins,
    )
    return PlattCalibrator(float(intercept_change - slope_change * center), float(1 + slope_change))
