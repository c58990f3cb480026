"""Logistic regression, stored as plain coefficients so that a dbt seed can hold a model."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec
import numpy as np
import pandas as pd

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.recipe_schema import Recipe

INTERCEPT = "intercept"


class Term(msgspec.Struct):
    """A centered column of the design matrix. With a `level`, it is an indicator of that level."""

    feature: str
    level: str | None = None
    centre: float = 0.0
    coefficient: float = 0.0

    def compute_column(self, shots: pd.DataFrame) -> FloatArray:
        """Return the centered values for `shots`. A missing value is imputed as the mean."""
        if self.feature == INTERCEPT:
            return np.ones(len(shots))
        column = shots[self.feature] if self.level is None else shots[self.feature] == self.level
        return np.nan_to_num(column.to_numpy(dtype=float) - self.centre)


class LogisticLearner(msgspec.Struct, tag="Linear"):
    inputs: ClassVar[tuple[str, ...]] = ()
    labels: ClassVar[tuple[str, ...]] = ("is_goal",)

    terms: list[Term]
    """The intercept, followed by the terms of each feature."""

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        for field in ("identity", "monotone"):
            if getattr(recipe, field):
                raise ValueError(f"the learner logistic does not support {field}")

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> "LogisticLearner":
        return fit_logistic(recipe.features, train)

    def get_feature_gains(self) -> pd.Series:
        return pd.Series(dtype=float)

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        return self.predict_contributions(shots).sum(axis=1).to_numpy() + self.terms[0].coefficient

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return SHAP values: for each feature, the sum of its centered terms."""
        contributions: dict[str, FloatArray] = {}
        for term in self.terms[1:]:
            contributions[term.feature] = contributions.get(
                term.feature, 0
            ) + term.coefficient * term.compute_column(shots)
        return pd.DataFrame(contributions)


def fit_logistic(features: Sequence[str], train: pd.DataFrame) -> LogisticLearner:
    """Fit an L2-penalized regression of `is_goal` on `features`, with an optional `weight`."""
    from sklearn.linear_model import LogisticRegression

    terms = []
    for name in features:
        column = train[name]
        if column.dtype == "category":
            shares = column.value_counts(normalize=True).sort_index()
            terms += [Term(name, level, share) for level, share in shares.items() if share]
        else:
            terms.append(Term(name, centre=float(np.nan_to_num(column.mean()))))
    design = np.column_stack([term.compute_column(train) for term in terms])
    # Indicators keep their scale, so the L2 penalty shrinks the coefficient of a rare level.
    scale = np.maximum(design.std(axis=0), 1)
    regression = LogisticRegression(C=0.3, solver="newton-cholesky").fit(
        design / scale, train["is_goal"], sample_weight=train.get("weight")
    )
    for term, coefficient in zip(terms, regression.coef_[0] / scale, strict=True):
        term.coefficient = float(coefficient)
    return LogisticLearner([Term(INTERCEPT, coefficient=float(regression.intercept_[0])), *terms])
