"""Keeps the MLflow alias `champion` and the stored importances in step with the serving release."""

import duckdb

from rinkhouse.core import fit_store
from rinkhouse.core.atomic_write import write_text_atomically
from rinkhouse.xg import evaluation, feature_importance
from rinkhouse.xg.registry import mlflow_tracking
from rinkhouse.xg.registry.releases import Release
from rinkhouse.xg.serving_model import find_latest_version
from rinkhouse.xg.trainer import Trainer


def register_champion(trainer: Trainer, release: Release) -> None:
    """Register the model of `release`'s latest walk-forward score, unless it is the champion.

    MLflow takes seconds to import, so a marker file records the registered model. Provisional
    models are not registered, because they are refitted with every new game.
    """
    home, games = trainer.session.home, trainer.dataset.games
    mlflow_tracking.relocate_store(home)
    if games.empty:
        return
    scores = release.read_scores(home, int(games["season"].max()))
    pinned = scores[scores["scoring_method"] == "walk_forward"].drop_duplicates("game_id")
    if pinned.empty:
        return
    with duckdb.connect() as connection:
        dated_scores = pinned.merge(games[["game_id", "game_date"]])
        version = find_latest_version(connection.from_df(dated_scores))
    fingerprint = trainer.compute_fingerprint(release.name, version)
    marker_path = mlflow_tracking.get_database_path(home).with_name("champion_fingerprint.txt")
    if marker_path.exists() and marker_path.read_text("utf-8") == fingerprint:
        return
    if version is None or (model := trainer.read_model(version)) is None:
        return
    # An interrupted run may move the alias, so the previous marker must not outlive it.
    marker_path.unlink(missing_ok=True)
    shots = evaluation.load_evaluation_shots(trainer.session.connection, scores)
    mlflow_tracking.log_run(trainer, model, shots, "serve", alias="champion")
    write_text_atomically(marker_path, fingerprint)


def store_importances(trainer: Trainer, release: Release) -> None:
    """Store the feature importances of `release`'s newest base model, if they are stale."""
    home, newest = trainer.session.home, release.get_newest_base()
    model = trainer.read_model(newest[1]) if newest else None
    # `files remove` may have withdrawn every training game.
    if model is None or not trainer.dataset.games["game_id"].isin(model.games).any():
        return
    fingerprint = trainer.compute_fingerprint(release.name, model.version)
    if fit_store.is_current(home, "feature_importance", fingerprint):
        return
    shots = feature_importance.sample_shots(trainer, model)
    table = feature_importance.compute_importances(model, model.explain(shots).contributions)
    table = table.assign(xg_release=release.name, model_version=model.version)
    fit_store.write_partition(home, "feature_importance", table, fingerprint=fingerprint)
