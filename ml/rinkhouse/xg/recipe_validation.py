"""Validation of a recipe that is about to be fitted. A stored release is exempt, so it still opens.

Each function raises ValueError, and its caller adds the recipe's file.
"""

import re
import warnings
from collections import Counter
from typing import Any

import msgspec
import numpy as np
import xgboost as xgb
import yaml

from rinkhouse.xg.learners.lookup import get_learner_class
from rinkhouse.xg.learners.plugin_import import is_class_path
from rinkhouse.xg.recipe_schema import Recipe, Settings

# A recipe's name is part of each model's file name, which file systems limit to 255 bytes.
MAX_NAME_BYTES = 150
# XGBoost accepts both names, and silently picks one when it is given both.
PARAMETER_ALIASES = {
    "lambda": "reg_lambda",
    "alpha": "reg_alpha",
    "learning_rate": "eta",
    "min_split_loss": "gamma",
    "n_jobs": "nthread",
    "random_state": "seed",
}
EXPONENT_PATTERN = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+")


class UniqueKeyLoader(yaml.SafeLoader):
    """Rejects a duplicate key, where PyYAML would keep the last value."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        counts = Counter(key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode))
        if duplicates := [key for key, count in counts.items() if count > 1]:
            raise ValueError(f"duplicate key {', '.join(duplicates)}: give each key once")
        return super().construct_mapping(node, deep)


def resolve_aliases(settings: dict[str, Any]) -> dict[str, Any]:
    """Return `settings` with one name for each parameter, so that either name overrides it."""
    for alias, name in PARAMETER_ALIASES.items():
        if alias in settings and name in settings:
            raise ValueError(f"{alias} and {name} are the same parameter: give one of them")
    return {PARAMETER_ALIASES.get(name, name): value for name, value in settings.items()}


def normalize_params(learner: object, params: dict[str, Any]) -> dict[str, Any]:
    """Resolve XGBoost's aliases for a built-in `learner`, and parse numbers for a class.

    PyYAML reads `1e-3` as a string, which XGBoost parses and scikit-learn rejects.
    """
    if not is_class_path(learner):
        return resolve_aliases(params)
    return {
        name: float(value) if EXPONENT_PATTERN.fullmatch(str(value)) else value
        for name, value in params.items()
    }


def check_recipe(recipe: Recipe) -> None:
    """Raise ValueError if `recipe` cannot be fitted as written."""
    if len(recipe.name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"its name is longer than {MAX_NAME_BYTES} bytes: rename the file")
    for season in recipe.exclude_seasons:
        first_year, second_year = divmod(season, 10_000)
        if first_year < 1900 or second_year != first_year + 1:
            raise ValueError(
                f"exclude_seasons has {season}, which is not a season: write both years, as in "
                "20202021"
            )
    if len(set(recipe.inputs)) < len(recipe.inputs):
        raise ValueError("identity repeats a column, or names one that is also in features")
    get_learner_class(recipe.learner).check_recipe(recipe)
    if not is_class_path(recipe.learner):
        _check_settings("params", _convert_params(recipe.params), min_rounds=1)
    _check_settings("top_up", recipe.top_up or {}, min_rounds=0)


def _convert_params(params: dict[str, Any]) -> Settings:
    try:
        return msgspec.convert(params, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"each value in params must be a number or a string: {error}") from error


def _check_settings(field: str, settings: Settings, min_rounds: int) -> None:
    """Boost one round on two rows, so that XGBoost validates its own parameters."""
    params = {"objective": "binary:logistic", **settings}
    for name, minimum in {"rounds": min_rounds, "patience": 1}.items():
        if int(params.pop(name, minimum)) < minimum:
            raise ValueError(f"{name} in {field} must be at least {minimum}")
    if params["objective"] != "binary:logistic":
        raise ValueError(f"objective in {field} must be binary:logistic, since xG is a probability")
    # Constraints refer to the recipe's features, which the two-row test matrix lacks.
    params.pop("interaction_constraints", None)
    params.pop("monotone_constraints", None)
    matrix = xgb.DMatrix(np.eye(2), label=[0, 1], nthread=1)
    with warnings.catch_warnings(record=True) as caught, xgb.config_context(verbosity=1):
        warnings.simplefilter("always")
        try:
            xgb.train(params | {"validate_parameters": True, "verbosity": 1}, matrix, 1)
        except xgb.core.XGBoostError as error:
            raise ValueError(f"XGBoost rejected {field}: {str(error).splitlines()[0]}") from error
    for warning in caught:
        if unused := re.search(r"Parameters: \{ (.*) \} are not used", str(warning.message)):
            raise ValueError(f"{field} has {unused[1]}, which XGBoost does not use")
