"""Reads the rows and columns that a recipe needs, from fct_shot and the feature tables."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import duckdb
import numpy as np
import pandas as pd

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import quote_identifier
from rinkhouse.xg.feature_tables import FEATURE_TAG, select_shots
from rinkhouse.xg.feature_tables import SHOT_KEY as SHOT_KEY
from rinkhouse.xg.learners.lookup import get_learner_class
from rinkhouse.xg.model import PenaltyShotPrior
from rinkhouse.xg.model_inputs import get_feature_sql_type
from rinkhouse.xg.recipe_schema import Recipe

SHOT_MODEL_ID = "model.rinkhouse.fct_shot"
EXPOSURE_ID = "exposure.rinkhouse.xg_fit"
FEATURE_TYPE_PATTERN = re.compile(
    r"BOOLEAN|\w*INT(EGER)?|FLOAT|DOUBLE|VARCHAR|(DECIMAL|ENUM)\(.*\)"
)

# Read for every recipe, to identify, filter and evaluate shots.
COMMON_COLUMNS = (
    *SHOT_KEY,
    "season",
    "shooter_id",
    "goalie_id",
    "is_goal",
    "is_on_goal",
    "is_blocked",
    "is_penalty_shot",
    "is_located",
)


def list_required_columns(recipe: Recipe) -> list[str]:
    """Return every column that is read for `recipe`, starting with its inputs."""
    return list(dict.fromkeys([*recipe.inputs, *_list_declared_columns(recipe)]))


def _list_declared_columns(recipe: Recipe) -> list[str]:
    learner_class = get_learner_class(recipe.learner)
    return list(dict.fromkeys([*COMMON_COLUMNS, *learner_class.inputs, *learner_class.labels]))


class ShotDataset:
    """The shots of `recipe` in the schema `main` of `connection`, loaded one season at a time."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, recipe: Recipe) -> None:
        self._connection, self.recipe = connection, recipe
        required = list_required_columns(recipe)
        self._shots_sql = select_shots(connection, required)
        table = connection.sql(self._shots_sql)
        self._column_types = dict(zip(table.columns, map(str, table.types), strict=True))
        declared = _list_declared_columns(recipe)
        self._auxiliary_columns = [name for name in declared if name not in recipe.features]
        if missing := [name for name in required if name not in self._column_types]:
            raise RinkhouseError(
                f"The recipe {recipe.name} reads {', '.join(missing)}, which fct_shot does not "
                f"have, nor does a model with the tag {FEATURE_TAG}. Add the column in dbt, or "
                "remove it from the recipe."
            )
        for name in recipe.features:
            if not FEATURE_TYPE_PATTERN.fullmatch(self._column_types[name]):
                raise RinkhouseError(
                    f"The feature {name} has the type {self._column_types[name]}. Cast it to a "
                    "number, a boolean or varchar in its dbt model."
                )
        self._row_filter = "not is_blocked" if recipe.attempts == "unblocked" else "true"
        self._shots_by_season: dict[int, pd.DataFrame] = {}

    @cached_property
    def games(self) -> pd.DataFrame:
        """One row per game in date order, with its `revision`, `shot_count` and two hashes.

        `feature_digest` is stored in each model and compared with later values to detect a
        redefined feature, so its expression must not change. `auxiliary_digest` covers every
        other column that is read, including the labels.
        """
        features = ", ".join(map(self._build_cast_expression, self.recipe.features))
        auxiliary_columns = ", ".join(map(quote_identifier, self._auxiliary_columns))
        return self._connection.sql(f"""
            with game_summaries as (
                select game_id, season, game_date, count(*) as shot_count,
                    bit_xor(hash(event_id, is_goal, shooter_id, goalie_id, {features}))
                        as feature_digest,
                    bit_xor(hash(concat_ws('|', {auxiliary_columns}))) as auxiliary_digest
                from ({self._shots_sql}) where {self._row_filter} group by all
            )
            select game_id, season, game_date::varchar as game_date, revision, shot_count,
                feature_digest, auxiliary_digest
            from game_summaries inner join intermediate.int_game_revision using (game_id)
            order by game_date, game_id
        """).df()

    def load_season(self, season: int) -> pd.DataFrame:
        """Return the shots of `season` in order of play. The frame is cached: do not modify it."""
        if season not in self._shots_by_season:
            # Callers read seasons in ascending order, so the cache holds one training window.
            if len(self._shots_by_season) > self.recipe.window + 1:
                del self._shots_by_season[min(self._shots_by_season)]
            self._shots_by_season[season] = self._read_season(season)
        return self._shots_by_season[season]

    def load_seasons(self, seasons: Iterable[int]) -> pd.DataFrame:
        """Return the shots of all `seasons` in one frame."""
        return _combine_frames([self.load_season(season) for season in seasons])

    def load_games(self, games: pd.DataFrame) -> pd.DataFrame:
        """Return the shots of `games`, a subset of the rows of `self.games`."""
        frames = map(self.load_season, games["season"].unique())
        return _combine_frames([shots[shots["game_id"].isin(games["game_id"])] for shots in frames])

    def _build_cast_expression(self, column: str) -> str:
        is_categorical = self._column_types[column].startswith(("VARCHAR", "ENUM"))
        return f"{quote_identifier(column)}::{get_feature_sql_type(is_categorical)}"

    def _read_season(self, season: int) -> pd.DataFrame:
        expressions = [
            f"{self._build_cast_expression(name)} as {quote_identifier(name)}"
            for name in self.recipe.features
        ]
        expressions += map(quote_identifier, self._auxiliary_columns)
        table = self._connection.sql(f"""
            select {", ".join(expressions)}
            from ({self._shots_sql}) where {self._row_filter} and season = {season}
            order by game_date, game_id, event_order
        """).to_arrow_table()
        shots = table.to_pandas(strings_to_categorical=True)
        _check_finite(shots, self.recipe.features)
        return shots


def _check_finite(shots: pd.DataFrame, features: Sequence[str]) -> None:
    """Reject an infinite value of `features`, which DuckDB returns for a division by zero."""
    for name in features:
        if shots[name].dtype.kind == "f" and (is_infinite := np.isinf(shots[name])).any():
            game_id, event_id = shots.loc[is_infinite, SHOT_KEY].iloc[0]
            raise RinkhouseError(
                f"The feature {name} is infinite at game_id {game_id} and event_id {event_id}. "
                "Make it null in its dbt model, for example by dividing by nullif(divisor, 0)."
            )


def _combine_frames(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Concatenate `frames`, giving each categorical column the union of its levels."""
    dtypes = {
        name: pd.CategoricalDtype(
            sorted({level for frame in frames for level in frame[name].cat.categories})
        )
        for name in frames[0].select_dtypes("category")
    }
    return pd.concat([frame.astype(dtypes) for frame in frames], ignore_index=True)


def read_penalty_shot_prior(connection: duckdb.DuckDBPyConnection) -> PenaltyShotPrior:
    """Return the penalty-shot prior from the seed xg_prior."""
    [(probability, shot_count)] = connection.sql(
        "select penalty_shot_xg, penalty_shot_prior_shot_count from seeds.xg_prior"
    ).fetchall()
    return PenaltyShotPrior(probability, shot_count)
