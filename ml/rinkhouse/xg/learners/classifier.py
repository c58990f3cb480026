"""Adapts a scikit-learn-compatible classifier to the frames of the learner protocol."""

import inspect
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import logit

from rinkhouse.stats.metrics import FloatArray, clip_probabilities
from rinkhouse.xg.recipe_schema import Recipe


@dataclass
class ClassifierAdapter:
    """Stored models hold a pickle of this class, so its path and fields are stored names."""

    classifier: Any
    features: list[str]
    """The recipe's features, without those that are null in every training row."""
    preprocessor: Any
    """Imputes and standardizes the matrix. It is None if the classifier accepts NaN."""

    @classmethod
    def fit(cls, classifier_class: Any, recipe: Recipe, train: pd.DataFrame) -> Self:
        from sklearn.impute import SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.utils import get_tags

        classifier = build_classifier(classifier_class, recipe)
        features = [name for name in recipe.features if train[name].notna().any()]
        matrix, preprocessor = _encode_one_hot(train[features]), None
        has_tags = hasattr(classifier, "__sklearn_tags__")
        if not (has_tags and get_tags(classifier).input_tags.allow_nan):
            preprocessor = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
            matrix = preprocessor.fit_transform(matrix)
        weights = {"sample_weight": train["weight"].to_numpy()} if "weight" in train else {}
        classifier.fit(matrix, train["is_goal"].to_numpy(int), **weights)
        return cls(classifier, features, preprocessor)

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        matrix = _encode_one_hot(shots[self.features])
        if self.preprocessor is not None:
            matrix = self.preprocessor.transform(matrix)
        return logit(clip_probabilities(self.classifier.predict_proba(matrix)[:, 1]))


def build_classifier(classifier_class: Any, recipe: Recipe) -> Any:
    """Return an unfitted instance with `recipe.params`, or raise ValueError if it is unusable."""
    for field in ("identity", "monotone"):
        if getattr(recipe, field):
            raise ValueError(f"a scikit-learn classifier does not support {field}")
    if recipe.params.get("class_weight") is not None:
        raise ValueError("class_weight would make xG no longer a probability")
    try:
        classifier = classifier_class(**recipe.params)
    except TypeError as error:
        raise ValueError(f"{recipe.learner} rejected params: {error}") from error
    if not hasattr(classifier, "predict_proba"):
        raise ValueError(f"{recipe.learner} has no predict_proba with these params")
    fit_parameters = inspect.signature(classifier.fit).parameters
    if recipe.season_decay < 1 and "sample_weight" not in fit_parameters:
        raise ValueError(f"{recipe.learner}.fit takes no sample_weight, so season_decay must be 1")
    # An unseeded classifier would give different scores under one fingerprint.
    if hasattr(classifier, "get_params") and classifier.get_params().get("random_state", 0) is None:
        classifier.set_params(random_state=0)
    return classifier


def _encode_one_hot(shots: pd.DataFrame) -> FloatArray:
    """Return a matrix with one indicator per category level, and NaN for a non-finite number."""
    matrix = pd.get_dummies(shots).to_numpy(dtype=float)
    return np.where(np.isfinite(matrix), matrix, np.nan)
