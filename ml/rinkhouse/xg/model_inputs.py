"""Lists the columns that a fitted model reads, and casts a caller's frame as training does."""

from collections.abc import Mapping

import duckdb
import pandas as pd

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import quote_identifier
from rinkhouse.xg.learners.backfit import BackfitLearner
from rinkhouse.xg.learners.by_situation import BySituationLearner
from rinkhouse.xg.learners.logistic import LogisticLearner
from rinkhouse.xg.learners.plugin import PluginLearner
from rinkhouse.xg.learners.protocol import Learner
from rinkhouse.xg.learners.trees import BoosterLearner
from rinkhouse.xg.model import XgModel

FLAG_COLUMNS = ("is_blocked", "is_penalty_shot", "is_located")


def get_feature_sql_type(is_categorical: bool) -> str:
    """Return the SQL type to which a feature is cast for fitting and for prediction."""
    return "varchar" if is_categorical else "float"


def get_input_types(model: XgModel) -> dict[str, str]:
    """Return the SQL type of each column that `model` reads, by column name."""
    features = _classify_features(model.learner)
    if model.top_up and model.top_up.residual:
        features = features | _classify_features(model.top_up.residual)
    feature_types = {name: get_feature_sql_type(value) for name, value in features.items()}
    return feature_types | dict.fromkeys(FLAG_COLUMNS, "boolean")


def cast_inputs(shots: pd.DataFrame, input_types: Mapping[str, str]) -> pd.DataFrame:
    """Return the columns `input_types` of `shots`, with the dtypes of a `ShotDataset` frame."""
    if not isinstance(shots, pd.DataFrame):
        raise TypeError(
            f"shots must be a pandas DataFrame, not {type(shots).__name__}. "
            "Convert a DuckDB result with .df()."
        )
    if missing := [name for name in input_types if name not in shots.columns]:
        raise RinkhouseError(
            f"shots lacks columns that the model reads: {', '.join(missing)}. Select them from "
            "fct_shot, or from the feature table that has them."
        )
    expressions = [
        f"{quote_identifier(name)}::{sql_type} as {quote_identifier(name)}"
        for name, sql_type in input_types.items()
    ]
    with duckdb.connect() as connection:
        relation = connection.from_df(shots[list(input_types)].reset_index(drop=True))
        try:
            table = relation.project(", ".join(expressions)).to_arrow_table()
        except (duckdb.ConversionException, duckdb.InvalidInputException) as error:
            cause = str(error).splitlines()[0]
            raise RinkhouseError(f"shots has a value of the wrong type. {cause}") from error
    return table.to_pandas(strings_to_categorical=True)


def _classify_features(learner: Learner) -> dict[str, bool]:
    """Return whether each column that `learner` predicts from is text, by column name."""
    match learner:
        case BoosterLearner() | PluginLearner():
            # An identity column also has levels, which are integers.
            return {
                name: name in learner.levels
                and all(isinstance(level, str) for level in learner.levels[name])
                for name in learner.features
            }
        case LogisticLearner():
            return {term.feature: term.level is not None for term in learner.terms[1:]}
        case BySituationLearner():
            return _classify_features(learner.fallback) | {"situation": True}
        case BackfitLearner():
            return _classify_features(learner.boosters[0])
    raise TypeError(f"the input columns of {type(learner).__name__} are not declared")
