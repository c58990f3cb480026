"""Runs a class that a recipe names: one that follows the learner protocol, or a classifier."""

import pickle
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar, Self

import msgspec
import numpy as np
import pandas as pd

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.learners import plugin_import
from rinkhouse.xg.learners.attribution import estimate_shap_values
from rinkhouse.xg.learners.classifier import ClassifierAdapter, build_classifier
from rinkhouse.xg.learners.trees import Levels, sort_levels_by_frequency
from rinkhouse.xg.recipe_schema import Recipe

BACKGROUND_SHOT_COUNT = 16
ROW_INDEPENDENCE_TOLERANCE = 1e-4


class PluginLearner(msgspec.Struct, tag="Plugin", dict=True):
    """The class predicts from the recipe's inputs alone, which the gates and leak tests cover."""

    inputs: ClassVar[tuple[str, ...]] = ()
    labels: ClassVar[tuple[str, ...]] = ("is_goal", "is_on_goal", "is_on_target", "is_blocked")

    class_path: str
    source: str | None
    """The source of the class's file, or None if the class is installed."""
    features: list[str]
    levels: Levels
    pickled_estimator: bytes = b""
    background: dict[str, list[Any]] = {}
    """The columns of a few training shots, against which SHAP values are estimated."""

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        learner_class = import_recipe_class(recipe)
        if not hasattr(learner_class, "fit") or not (
            _follows_protocol(learner_class) or hasattr(learner_class, "predict_proba")
        ):
            raise ValueError(f"{recipe.learner} must have fit, and predict_margin or predict_proba")
        if not _follows_protocol(learner_class):
            build_classifier(learner_class, recipe)
            return
        if missing := sorted(set(getattr(learner_class, "inputs", ())) - set(recipe.inputs)):
            raise ValueError(f"{recipe.learner} reads {', '.join(missing)}, so features must too")
        if unknown := sorted(set(getattr(learner_class, "labels", ())) - set(cls.labels)):
            raise ValueError(
                f"{recipe.learner} has the labels {', '.join(unknown)}, and can have only "
                f"{', '.join(cls.labels)}"
            )
        if hasattr(learner_class, "check_recipe"):
            learner_class.check_recipe(recipe)

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> Self:
        levels = {
            name: sort_levels_by_frequency(train[name])
            for name in recipe.inputs
            if train[name].dtype == "category"
        }
        plugin = cls(recipe.learner, _get_source(recipe), recipe.inputs, levels)
        with _report_errors(recipe.learner, "to fit"):
            learner_class = import_recipe_class(recipe)
            labels = getattr(learner_class, "labels", ())
            extra_columns = ["game_id", "is_goal", "weight", *labels]
            train_rows, holdout_rows = (
                plugin._select_inputs(shots).assign(
                    **{name: shots[name].to_numpy() for name in extra_columns if name in shots}
                )
                for shots in (train, holdout)
            )
            if _follows_protocol(learner_class):
                estimator = learner_class.fit(recipe, train_rows, holdout_rows)
            else:
                estimator = ClassifierAdapter.fit(learner_class, recipe, train_rows)
        with _report_errors(recipe.learner, "to be pickled"):
            plugin.pickled_estimator = pickle.dumps(estimator, protocol=5)
        margins = plugin.predict_margin(holdout)
        plugin._check_row_independence(holdout, margins)
        plugin.background = _select_background(plugin._select_inputs(holdout), margins)
        return plugin

    @cached_property
    def estimator(self) -> Any:
        """The fitted object. The first access runs `source` and unpickles it."""
        with _report_errors(self.class_path, "to load from a stored model"):
            plugin_import.import_class(self.class_path, self.source)
            return pickle.loads(self.pickled_estimator)

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        with _report_errors(self.class_path, "to predict"):
            margins = np.array(self.estimator.predict_margin(self._select_inputs(shots)), float)
            if margins.shape != (len(shots),) or not np.isfinite(margins).all():
                raise ValueError("predict_margin must return one finite number per shot")
        return margins

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        inputs = self._select_inputs(shots)
        if hasattr(self.estimator, "predict_contributions"):
            with _report_errors(self.class_path, "to compute contributions"):
                contributions = self.estimator.predict_contributions(inputs)
                return contributions.reindex(columns=self.features, fill_value=0.0)
        background = self._select_inputs(pd.DataFrame(self.background)).astype(inputs.dtypes)
        return estimate_shap_values(self.predict_margin, inputs, background)

    def get_feature_gains(self) -> pd.Series:
        if hasattr(self.estimator, "get_feature_gains"):
            return self.estimator.get_feature_gains()
        return pd.Series(dtype=float)

    def _select_inputs(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return `features`, with the training levels. An unseen one becomes the most frequent."""
        inputs = shots[self.features].reset_index(drop=True)
        for name, levels in self.levels.items():
            codes = np.maximum(pd.Index(levels).get_indexer(inputs[name]), 0 if levels else -1)
            inputs[name] = pd.Categorical.from_codes(
                np.where(inputs[name].isna(), -1, codes), levels
            )
        return inputs

    def _check_row_independence(self, shots: pd.DataFrame, margins: FloatArray) -> None:
        """Reject a learner that reads other rows, since a later shot's score reveals a goal."""
        indices = np.random.default_rng(0).permutation(len(shots))[: len(shots) // 2 + 1]
        differences = self.predict_margin(shots.iloc[indices]) - margins[indices]
        if np.abs(differences).max() > ROW_INDEPENDENCE_TOLERANCE:
            raise RinkhouseError(
                f"The learner {self.class_path} gives a shot different log odds when the other "
                "rows change. predict_margin must be a deterministic function of each row alone."
            )


def import_recipe_class(recipe: Recipe) -> Any:
    """Return the class that `recipe.learner` names, or raise ValueError."""
    return plugin_import.import_class(recipe.learner, _get_source(recipe))


def compute_class_fingerprint(recipe: Recipe) -> str | None:
    """Return a hash of the installed code of `recipe`'s class, or None for a built-in learner."""
    if not plugin_import.is_class_path(recipe.learner):
        return None
    with _report_errors(recipe.learner, "to load"):
        return plugin_import.compute_installed_fingerprint(import_recipe_class(recipe))


def _get_source(recipe: Recipe) -> str | None:
    return None if recipe.learner_source is msgspec.UNSET else recipe.learner_source


def _follows_protocol(learner_class: Any) -> bool:
    return hasattr(learner_class, "predict_margin")


def _select_background(inputs: pd.DataFrame, margins: FloatArray) -> dict[str, list[Any]]:
    """Return the rows of `inputs` at evenly spaced quantiles of `margins`, by column."""
    quantiles = (np.arange(BACKGROUND_SHOT_COUNT) + 0.5) / BACKGROUND_SHOT_COUNT
    rows = inputs.iloc[np.argsort(margins, kind="stable")[(quantiles * len(inputs)).astype(int)]]
    return {name: column.tolist() for name, column in rows.items()}


@contextmanager
def _report_errors(class_path: str, action: str) -> Iterator[None]:
    """Raise any error of the class as a RinkhouseError, with the line if it is in a user's file."""
    try:
        yield
    except RinkhouseError:
        raise
    except Exception as error:
        filename = f"<{plugin_import.split_class_path(class_path)[0]}>"
        frames = traceback.extract_tb(error.__traceback__)
        line_numbers = [frame.lineno for frame in frames if frame.filename == filename]
        location = f", at line {line_numbers[-1]}" if line_numbers else ""
        raise RinkhouseError(
            f"The learner {class_path} failed {action}{location}: {type(error).__name__}: {error}"
        ) from error
