"""The public form of a stored xG model, which takes rows of fct_shot as DuckDB returns them."""

from datetime import date

import duckdb
import numpy as np
import pandas as pd

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import list_published_tables
from rinkhouse.xg import model_store
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.model_inputs import FLAG_COLUMNS, cast_inputs, get_input_types


class ServingModel:
    """A whole xG model: every stage of its learner, its calibrator and its top-up."""

    def __init__(self, model: XgModel) -> None:
        self._model = model
        self._input_types = get_input_types(model)

    def __repr__(self) -> str:
        return f"<ServingModel {self.version}, trained through {self.trained_through}>"

    @property
    def version(self) -> str:
        """The model's `model_version` in `fct_shot_xg`."""
        return self._model.version

    @property
    def trained_through(self) -> date:
        """The date of the last training game."""
        return date.fromisoformat(self._model.trained_through)

    @property
    def input_columns(self) -> list[str]:
        """The columns that `predict` and `explain` require."""
        return list(self._input_types)

    def predict(self, shots: pd.DataFrame) -> pd.Series:
        """Return the xG of each row of `shots`, with the same index. A blocked attempt gives NaN.

        Raises:
            RinkhouseError: `shots` lacks one of `input_columns`, or has a value of the wrong type.
        """
        rows = self._select_scorable_rows(shots)
        xg = np.full(len(shots), np.nan)
        if len(rows):
            xg[rows.index] = self._model.predict(rows)
        return pd.Series(xg, index=shots.index, name="xg")

    def explain(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return `baseline` and one contribution per feature, with the index of `shots`.

        Each row adds up to the log odds of `predict`. A penalty shot or an unlocated shot has only
        a baseline, and a blocked attempt gives NaN.

        Raises:
            RinkhouseError: `shots` lacks one of `input_columns`, or has a value of the wrong type.
        """
        rows = self._select_scorable_rows(shots)
        features = [name for name in self._input_types if name not in FLAG_COLUMNS]
        values = np.full((len(shots), 1 + len(features)), np.nan)
        if len(rows):
            baseline, contributions = self._model.explain(rows)
            values[rows.index, 0] = baseline
            values[rows.index, 1:] = contributions.reindex(columns=features, fill_value=0.0)
        return pd.DataFrame(values, index=shots.index, columns=["baseline", *features])

    def _select_scorable_rows(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Return the cast rows that have an xG, indexed by their position in `shots`."""
        rows = cast_inputs(shots, self._input_types).dropna(subset=list(FLAG_COLUMNS))
        rows = rows.astype(dict.fromkeys(FLAG_COLUMNS, bool))
        return rows if self._model.includes_blocked else rows[~rows["is_blocked"]]


def load_serving_model(home: Home, version: str) -> ServingModel:
    """Return the stored model `version` of `home`, or raise RinkhouseError."""
    if model := model_store.read_model(home, version):
        return ServingModel(model)
    raise RinkhouseError(
        f"{model_store.get_model_path(home, version)} does not exist. A version is a "
        "model_version of fct_shot_xg. If this is one, run `rinkhouse build`, or restore the file."
    )


def find_latest_version(scores: duckdb.DuckDBPyRelation) -> str | None:
    """Return the `model_version` of the latest game in `scores`, which is like fct_shot_xg."""
    rows = (
        scores.filter("model_version is not null")
        .order("game_date desc, trained_through desc, game_id desc")
        .limit(1)
        .project("model_version")
        .fetchall()
    )
    return rows[0][0] if rows else None


def get_published_version(marts: duckdb.DuckDBPyConnection) -> str:
    """Return the version of the model that scored the latest game in `marts`."""
    if "fct_shot_xg" in list_published_tables(marts) and (
        version := find_latest_version(marts.table("fct_shot_xg"))
    ):
        return version
    raise RinkhouseError("No shot has a published xG. Load games, then run `rinkhouse build`.")
