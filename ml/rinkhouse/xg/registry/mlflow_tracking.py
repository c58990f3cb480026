"""Logs runs to the home's embedded MLflow store, and maintains the registered model's aliases."""

import logging
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.fingerprint import get_package_version
from rinkhouse.core.home import Home
from rinkhouse.stats import metrics
from rinkhouse.warehouse.connections import quote_identifier
from rinkhouse.xg import evaluation, feature_importance
from rinkhouse.xg.dataset import SHOT_KEY
from rinkhouse.xg.feature_tables import select_shots
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.model_inputs import FLAG_COLUMNS, get_input_types
from rinkhouse.xg.registry import pyfunc_loader
from rinkhouse.xg.trainer import Trainer

MODEL_NAME = "xg"
# MLflow stores absolute URIs in these columns, so they are rewritten after a home is moved.
URI_COLUMNS = {
    "experiments": ("artifact_location",),
    "runs": ("artifact_uri",),
    "model_versions": ("source", "storage_location"),
}
# MLflow rejects a null in an integer or boolean column, so those columns have the type `any`.
SIGNATURE_TYPES = {"DOUBLE": "double", "FLOAT": "double", "VARCHAR": "string"}
EXAMPLE_ROW_COUNT = 5


def get_database_path(home: Home) -> Path:
    return home.fits_directory / "mlflow" / "mlflow.db"


def _get_artifact_uri(home: Home) -> str:
    return get_database_path(home).with_name("artifacts").as_uri()


def relocate_store(home: Home) -> None:
    """Rewrite the store's URIs if `home` has moved. This does not import MLflow."""
    database, artifact_uri = get_database_path(home), _get_artifact_uri(home)
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database)) as store, store:
            stale_uris = store.execute(
                "select artifact_location from experiments "
                "where name = ? and artifact_location != ?",
                (MODEL_NAME, artifact_uri),
            ).fetchall()
            for (stale_uri,) in stale_uris:
                for table, columns in URI_COLUMNS.items():
                    for column in columns:
                        store.execute(
                            f"update {table} set {column} = replace({column}, ?, ?)",
                            (stale_uri, artifact_uri),
                        )
    except sqlite3.Error as error:
        raise _build_store_error(home, error) from error


def _build_store_error(home: Home, error: Exception) -> RinkhouseError:
    cause = getattr(error.__cause__, "orig", error)
    return RinkhouseError(
        f"MLflow could not write to {get_database_path(home).parent}: "
        f"{str(cause).splitlines()[0]}\nCheck the free disk space, then rerun the command."
    )


def _open_client(home: Home) -> tuple[Any, str]:
    """Return a client of the home's store and the experiment id, creating the store if needed."""
    from mlflow import MlflowClient
    from sqlalchemy import URL

    # MLflow logs a database error with its traceback before raising it, and `log_run` reports it.
    for logger in ("mlflow", "alembic"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)

    def create_client(path: Path) -> Any:
        uri = URL.create("sqlite", database=str(path)).render_as_string()
        return MlflowClient(uri, uri)

    database, artifact_uri = get_database_path(home), _get_artifact_uri(home)
    if not database.exists():
        with replace_atomically(database) as temp_path:
            # MLflow caches one store per URI, so the path must be unique within the process.
            new_path = temp_path.with_name(f"{time.time_ns()}.db")
            create_client(new_path).create_experiment(MODEL_NAME, artifact_uri)
            create_client(new_path).create_registered_model(MODEL_NAME)
            new_path.rename(temp_path)
    relocate_store(home)
    client = create_client(database)
    return client, client.get_experiment_by_name(MODEL_NAME).experiment_id


def log_run(
    trainer: Trainer,
    model: XgModel | None,
    shots: pd.DataFrame,
    kind: str,
    alias: str | None = None,
) -> str:
    """Log `trainer`'s recipe and its metrics on `shots`, and return the run id.

    `kind` tags the run. `model` adds importances, and is registered under `alias` if one is given.
    """
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    # Otherwise MLflow copies a uv project in the working directory into the model.
    os.environ["MLFLOW_UV_AUTO_DETECT"] = "false"
    from mlflow.exceptions import MlflowException
    from sqlalchemy.exc import SQLAlchemyError

    try:
        return _write_run(trainer, model, shots, kind, alias)
    except (MlflowException, SQLAlchemyError, sqlite3.Error) as error:
        raise _build_store_error(trainer.session.home, error) from error


def _write_run(
    trainer: Trainer, model: XgModel | None, shots: pd.DataFrame, kind: str, alias: str | None
) -> str:
    client, experiment = _open_client(trainer.session.home)
    from mlflow.entities import Metric, Param

    recipe, now = trainer.recipe, int(time.time() * 1000)
    run = client.create_run(experiment, tags={"kind": kind}, run_name=f"{kind} {recipe.name}").info
    settings = pd.json_normalize(msgspec.to_builtins(recipe)).iloc[0]
    client.log_batch(
        run.run_id,
        params=[Param(name, str(value)[:6000]) for name, value in settings.items()],
        metrics=[
            Metric(name, value, now, step=season // 10_000)
            for season, rows in shots.groupby("season")
            for name, value in evaluation.compute_metrics(rows).items()
        ],
    )
    client.log_figure(run.run_id, _plot_reliability(shots, recipe.name), "reliability.png")
    if model:
        _log_shap_values(client, run.run_id, trainer, model)
    if model and alias:
        _log_model(client, run.run_id, trainer, model)
        tags = {
            "model_version": model.version,
            "recipe": recipe.name,
            "fingerprint": model.fingerprint,
            "package_version": model.package_version,
        }
        version = client.create_model_version(
            MODEL_NAME, f"{run.artifact_uri}/model", run.run_id, tags
        )
        client.set_registered_model_alias(MODEL_NAME, alias, version.version)
    client.set_terminated(run.run_id)
    return run.run_id


def _log_shap_values(client: Any, run_id: str, trainer: Trainer, model: XgModel) -> None:
    shots = feature_importance.sample_shots(trainer, model)
    baseline, contributions = model.explain(shots)
    shap = pd.concat([shots[SHOT_KEY].assign(baseline=baseline), contributions], axis=1)
    client.log_text(run_id, _format_csv(shap), "shap_values.csv")
    importances = feature_importance.compute_importances(model, contributions)
    client.log_text(run_id, _format_csv(importances), "importances.csv")


def _log_model(client: Any, run_id: str, trainer: Trainer, model: XgModel) -> None:
    """Log the whole of `model` as a pyfunc, with a signature and an input example."""
    import mlflow.pyfunc
    from mlflow.models import ModelSignature
    from mlflow.types.schema import AnyType, ColSpec, Schema, TensorSpec

    connection, input_columns = trainer.session.connection, list(get_input_types(model))
    example = (
        connection.sql(select_shots(connection, input_columns))
        .filter(f"game_id = {trainer.dataset.games['game_id'].iloc[-1]}")
        .order("is_blocked, event_id")
        .limit(EXAMPLE_ROW_COUNT)
        .project(", ".join(map(quote_identifier, input_columns)))
    )
    column_types = {
        name: SIGNATURE_TYPES.get(str(sql_type), AnyType())
        for name, sql_type in zip(example.columns, example.types, strict=True)
    } | dict.fromkeys(FLAG_COLUMNS, "boolean")
    signature = ModelSignature(
        Schema([ColSpec(column_type, name) for name, column_type in column_types.items()]),
        Schema([TensorSpec(np.dtype(float), (-1,))]),
    )
    with tempfile.TemporaryDirectory() as temp_directory:
        data_path = Path(temp_directory) / "rinkhouse.msgpack"
        data_path.write_bytes(model.serialize_to_bytes())
        model_directory = str(data_path.with_name("model"))
        mlflow.pyfunc.save_model(
            model_directory,
            loader_module=pyfunc_loader.__name__,
            data_path=str(data_path),
            signature=signature,
            input_example=example.df(),
            pip_requirements=[f"rinkhouse=={get_package_version()}"],
        )
        client.log_artifacts(run_id, model_directory, "model")


def _format_csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, float_format="%.5g")


def _plot_reliability(shots: pd.DataFrame, name: str) -> Any:
    from matplotlib.figure import Figure

    mean_xg, goal_rate, bin_size = metrics.compute_calibration_bins(
        shots["is_goal"], shots["xg"], bins=20
    )
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.axline((0, 0), slope=1, color="0.7", linewidth=1)
    axes.errorbar(
        mean_xg, goal_rate, 1.96 * np.sqrt(goal_rate * (1 - goal_rate) / bin_size), fmt="o", ms=4
    )
    axes.set(
        title=f"{name}: {len(shots):,} shots in 20 bins".replace("$", r"\$"),
        xlabel="Mean xG",
        ylabel="Share that scored, with its 95% interval",
    )
    return figure
