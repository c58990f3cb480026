"""Averages the log odds of a direct goal model and of P(on target) * P(goal | on target).

On-target shots are far more frequent than goals, so the on-target stage has more signal to fit.
Averaging helps because the errors of the two estimates are only partly correlated.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, Self

import msgspec
import pandas as pd
from scipy.special import expit, logit

from rinkhouse.stats.metrics import FloatArray, clip_probabilities
from rinkhouse.xg.learners.attribution import Explanation
from rinkhouse.xg.learners.trees import BoosterLearner, fit_booster
from rinkhouse.xg.recipe_schema import Recipe


class TwoStageLearner(BoosterLearner, tag="Staged"):
    """The inherited booster is the direct model. Gains come from it alone."""

    labels: ClassVar[tuple[str, ...]] = ("is_goal", "is_on_target")

    on_target: BoosterLearner = msgspec.field(name="on_net")
    goal_if_on_target: BoosterLearner = msgspec.field(name="finish")

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> Self:
        stages = (
            (train, holdout, "is_goal"),
            (train, holdout, "is_on_target"),
            (train[train["is_on_target"]], holdout[holdout["is_on_target"]], "is_goal"),
        )
        # Three concurrent boosters use the cores better than three sequential multithreaded ones.
        settings = {"nthread": max((os.cpu_count() or 1) // len(stages), 1), **recipe.params}
        with ThreadPoolExecutor(len(stages)) as executor:
            futures = [
                executor.submit(fit_booster, recipe, stage_train, stage_holdout, settings, label)
                for stage_train, stage_holdout, label in stages
            ]
        direct, on_target, goal_if_on_target = (future.result() for future in futures)
        return cls(
            direct.features, direct.levels, direct.serialized_booster, on_target, goal_if_on_target
        )

    def predict_margin(
        self, shots: pd.DataFrame, base_margin: FloatArray | None = None
    ) -> FloatArray:
        direct_margin = BoosterLearner.predict_margin(self, shots)
        staged_margin = _combine_margins(
            self.on_target.predict_margin(shots), self.goal_if_on_target.predict_margin(shots)
        )
        return (direct_margin + staged_margin) / 2

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Combine the SHAP values of all three boosters.

        The product of the two stages is linearized midway between the baseline and the shot.
        """
        stages = [self.on_target.explain(shots), self.goal_if_on_target.explain(shots)]
        midpoints = [expit((stage.baseline + stage.margins) / 2) for stage in stages]
        no_goal_probability = 1 - clip_probabilities(midpoints[0] * midpoints[1])
        on_target_terms, goal_terms = (
            stage.contributions.mul((1 - midpoint) / no_goal_probability, axis=0)
            for stage, midpoint in zip(stages, midpoints, strict=True)
        )
        staged = Explanation(
            _combine_margins(*(stage.baseline for stage in stages)), on_target_terms + goal_terms
        ).distribute_remainder(_combine_margins(*(stage.margins for stage in stages)))
        return (self.explain(shots).contributions + staged.contributions) / 2


def _combine_margins(on_target: FloatArray, goal_if_on_target: FloatArray) -> FloatArray:
    """Return the log odds of the product of both stages' probabilities."""
    return logit(clip_probabilities(expit(on_target) * expit(goal_if_on_target)))
