"""Builds the input of the shot_columns, shot_features and shot_predictions gates, and runs them."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from rinkhouse.core.atomic_write import write_text_atomically
from rinkhouse.core.home import Home
from rinkhouse.gates import enforce_suite
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import feature_tables
from rinkhouse.xg.dataset import SHOT_MODEL_ID, ShotDataset
from rinkhouse.xg.method import METHOD
from rinkhouse.xg.model import is_trainable


def get_column_metadata(session: BuildSession) -> dict[str, dict[str, Any]]:
    """Return the dbt `meta` of each column of fct_shot and the feature tables, or {} if none."""
    return {name: metadata for _, name, metadata in _iter_columns(session)}


def _iter_columns(session: BuildSession) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Validate the feature tables, then yield (table, column, meta) for each built column."""
    graph, connection = session.graph, session.connection
    feature_tables.check_feature_tables(connection, graph)
    for model_id in [SHOT_MODEL_ID, *sorted(feature_tables.find_feature_models(graph))]:
        table, declared = graph[model_id].name, graph[model_id].columns
        for name in feature_tables.list_columns(connection, table):
            if model_id == SHOT_MODEL_ID or name not in feature_tables.SHOT_KEY:
                yield table, name, declared[name].meta if name in declared else {}


def check_columns(session: BuildSession, features: Sequence[str]) -> None:
    """Require a role on every column of the shots, and the role `feature` on `features`."""
    columns = _build_column_table(session, features)
    enforce_suite(session.home, "shot_columns", columns, "the columns of fct_shot")


def check_columns_if_changed(session: BuildSession, features: Sequence[str]) -> None:
    """Run `check_columns` unless it last passed on the same inputs.

    This saves a build that fits nothing from importing Great Expectations, which takes seconds.
    """
    fingerprint = METHOD.compute_fingerprint(_build_column_table(session, features))
    path = session.home.cache_directory / "shot_columns_fingerprint.txt"
    if path.exists() and path.read_text("utf-8") == fingerprint:
        return
    path.unlink(missing_ok=True)
    check_columns(session, features)
    write_text_atomically(path, fingerprint)


def _build_column_table(session: BuildSession, features: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "name": name if table == "fct_shot" else f"{table}.{name}",
            "role": metadata.get("role"),
            "is_used": name in features,
        }
        for table, name, metadata in _iter_columns(session)
    )


def check_features(home: Home, dataset: ShotDataset, season: int) -> None:
    """Run the leakage checks on the features of `dataset`, for the trainable shots of `season`."""
    shots, recipe = dataset.load_season(season), dataset.recipe
    frame = shots.loc[is_trainable(shots), [*recipe.features, "is_goal"]]
    subject = f"{recipe.name} on {season}"
    enforce_suite(home, "shot_features", frame, subject, features=recipe.features)


def check_predictions(home: Home, scored: pd.DataFrame, subject: str) -> None:
    """Reject an implausibly high AUC of `xg` in `scored`. `subject` labels the gate result."""
    unblocked = scored.loc[~scored["is_blocked"], ["is_goal", "xg"]]
    enforce_suite(home, "shot_predictions", unblocked, subject)
