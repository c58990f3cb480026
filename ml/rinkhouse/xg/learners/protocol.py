"""The interface of an xG learner. A learner takes data frames and needs no warehouse connection."""

from typing import ClassVar, Protocol, Self, runtime_checkable

import pandas as pd

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.recipe_schema import Recipe


@runtime_checkable
class Learner(Protocol):
    """An uncalibrated goal model. An instance is fitted.

    A built-in learner is a tagged `msgspec.Struct`. `PluginLearner` wraps any other class.
    """

    inputs: ClassVar[tuple[str, ...]]
    """The fct_shot columns that the learner reads in addition to `Recipe.inputs`."""
    labels: ClassVar[tuple[str, ...]]
    """The fct_shot outcome columns that `fit` reads. Prediction must not read them."""

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        """Raise ValueError if the learner does not support a setting of `recipe`."""

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> Self:
        """Fit on `train`, and use `holdout` only for early stopping.

        Both frames have one row per shot, with the inputs, the labels and an optional `weight`.
        """

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        """Return the log odds of a goal for each row of `shots`."""

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return SHAP values in log odds, with a row per shot and a column per feature.

        Each row adds up to the shot's `predict_margin` minus a constant.
        """

    def get_feature_gains(self) -> pd.Series:
        """Return the total split gain by feature. It is empty if the learner reports none."""
