"""Gradient-boosted trees, stored with the levels of their categorical features."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import msgspec
import numpy as np
import pandas as pd
import xgboost as xgb

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.learners.attribution import Explanation
from rinkhouse.xg.recipe_schema import Recipe, Settings

Levels = dict[str, list[str | int]]
MISSING_VALUE = -1e9
QUANTILE_SAMPLE_SIZE = 10_000


class BoosterLearner(msgspec.Struct, tag="Trees", dict=True):
    inputs: ClassVar[tuple[str, ...]] = ()
    labels: ClassVar[tuple[str, ...]] = ("is_goal",)

    features: list[str]
    levels: Levels
    serialized_booster: bytes = msgspec.field(name="raw")

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        """A booster supports every recipe field."""

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> "BoosterLearner":
        return fit_booster(recipe, train, holdout)

    @cached_property
    def booster(self) -> xgb.Booster:
        return xgb.Booster(model_file=bytearray(self.serialized_booster))

    def predict_margin(
        self, shots: pd.DataFrame, base_margin: FloatArray | None = None
    ) -> FloatArray:
        """Return log odds. Pass `base_margin` if the booster was fitted with one."""
        values = _encode_features(shots, self.features, self.levels)
        margins = self.booster.inplace_predict(
            values, predict_type="margin", base_margin=base_margin
        )
        return margins.astype(float)

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return SHAP values in log odds, with a row per shot and a column per feature."""
        values = _encode_features(shots, self.features, self.levels)
        matrix = xgb.DMatrix(values, feature_types=_get_feature_types(self.features, self.levels))
        shap = self.booster.predict(matrix, pred_contribs=True)
        return pd.DataFrame(shap[:, :-1], columns=self.features)

    def explain(self, shots: pd.DataFrame, base_margin: FloatArray | None = None) -> Explanation:
        """Explain this one booster, even where a subclass combines it with others."""
        return Explanation.from_margins(
            BoosterLearner.predict_margin(self, shots, base_margin),
            BoosterLearner.predict_contributions(self, shots),
        )

    def get_feature_gains(self) -> pd.Series:
        gain = self.booster.get_score(importance_type="total_gain")
        return pd.Series(
            {name: gain.get(f"f{index}", 0.0) for index, name in enumerate(self.features)}
        )


def _get_feature_types(features: Sequence[str], levels: Levels) -> list[str]:
    return ["c" if name in levels else "q" for name in features]


def _encode_features(shots: pd.DataFrame, features: Sequence[str], levels: Levels) -> np.ndarray:
    """Return a float32 matrix of `features` without NaN, on which XGBoost is a third faster.

    A missing number becomes MISSING_VALUE. A category becomes its 1-based index in `levels`, or 0
    if it is null. An unseen level maps to the most frequent one, so that a new goalie is not
    encoded as an empty net.
    """
    values = np.empty((len(features), len(shots)), dtype=np.float32)
    for row, name in zip(values, features, strict=True):
        if name in levels:
            level_indices = np.maximum(pd.Index(levels[name]).get_indexer(shots[name]), 0)
            row[:] = (level_indices + 1) * shots[name].notna()
        else:
            row[:] = shots[name]
            row[~np.isfinite(row)] = MISSING_VALUE
    return np.ascontiguousarray(values.T)


def sort_levels_by_frequency(column: pd.Series) -> list[str | int]:
    counts = column.convert_dtypes().value_counts().sort_index()
    return counts[counts > 0].sort_values(ascending=False, kind="stable").index.tolist()


def _build_quantile_matrix(arguments: dict[str, Any], max_bin: int) -> xgb.DMatrix:
    """Build the training matrix, with bin edges from a sample plus each feature's min and max."""
    values = arguments["data"]
    sample = np.vstack(
        [values[:: len(values) // QUANTILE_SAMPLE_SIZE + 1], values.min(0), values.max(0)]
    )
    edges = xgb.QuantileDMatrix(sample, feature_types=arguments["feature_types"], max_bin=max_bin)
    return xgb.QuantileDMatrix(**arguments, ref=edges, max_bin=max_bin)


def fit_booster(
    recipe: Recipe,
    train: pd.DataFrame,
    holdout: pd.DataFrame | None,
    settings: Settings | None = None,
    label: str = "is_goal",
) -> BoosterLearner:
    """Fit a booster of `label` on `train`, with early stopping on `holdout` if it is given.

    The frames may have `weight` and `base_margin` columns. `settings` replaces `recipe.params`.
    """
    params: dict[str, object] = {"objective": "binary:logistic", **(settings or recipe.params)}
    rounds, patience = int(str(params.pop("rounds", 2000))), int(str(params.pop("patience", 30)))
    features = recipe.inputs
    levels = {
        name: sort_levels_by_frequency(train[name])
        for name in features
        if name in recipe.identity or train[name].dtype == "category"
    }
    if recipe.monotone:
        params["monotone_constraints"] = tuple(recipe.monotone.get(name, 0) for name in features)

    def build_matrix_arguments(shots: pd.DataFrame) -> dict[str, Any]:
        return {
            "data": _encode_features(shots, features, levels),
            "label": shots[label].to_numpy(),
            "weight": shots.get("weight"),
            "base_margin": shots.get("base_margin"),
            "feature_types": _get_feature_types(features, levels),
        }

    try:
        train_matrix = _build_quantile_matrix(
            build_matrix_arguments(train), int(str(params.get("max_bin", 256)))
        )
        early_stopping: Mapping[str, object] = (
            {
                "evals": [(xgb.DMatrix(**build_matrix_arguments(holdout)), "holdout")],
                "early_stopping_rounds": patience,
            }
            if holdout is not None
            else {}
        )
        booster = xgb.train(params, train_matrix, rounds, verbose_eval=False, **early_stopping)
    except xgb.core.XGBoostError as error:
        cause = str(error).splitlines()[0]
        raise RinkhouseError(f"XGBoost rejected the settings of {recipe.name}: {cause}") from error
    best_booster = booster if holdout is None else booster[: booster.best_iteration + 1]
    return BoosterLearner(features, levels, bytes(best_booster.save_raw()))
