"""Keeps a release's stored scores up to date."""

from collections.abc import Collection

import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.console import show_progress
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import clock_gate, shot_gates
from rinkhouse.xg.recipe import load_recipe
from rinkhouse.xg.registry import champion, releases, stale_scores
from rinkhouse.xg.registry.releases import Release, find_newest_base
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward import WalkForwardScorer


def refresh_serving_release(session: BuildSession) -> Release:
    """Update the serving release's scores and return it. A new home gets the recipe `default`."""
    home = session.home
    incumbent = releases.get_serving_release(home)
    release = incumbent or releases.create_release(home, load_recipe(home, "default"), None)
    shot_gates.check_columns_if_changed(session, release.recipe.features)
    scorer = update_scores(session, release)
    if incumbent is None:
        releases.append_promotion_log(home, "first", release.recipe.name, release)
    champion.register_champion(scorer.trainer, release)
    champion.store_importances(scorer.trainer, release)
    return release


def update_scores(session: BuildSession, release: Release) -> WalkForwardScorer:
    """Score the new, revised and provisional shots of `release`, keeping its pinned scores.

    Nothing is stored unless the clock gate passes.
    """
    home = session.home
    scorer = WalkForwardScorer(Trainer(session, release.recipe), release.pinned_models)
    if not release.is_clock_gated:
        release.leak_failure = clock_gate.find_ungated_failure(scorer.trainer, release)
        release.is_clock_gated = True
        release.save(home)
    previous_versions = set(release.pinned_models.values())
    fingerprints = _find_outdated_seasons(scorer, release)
    scores_by_season = {}
    stale_counts = {
        season: count
        for season, count in release.stale_score_counts.items()
        if season in scorer.splits_by_season
    }
    with show_progress("Scoring seasons", len(fingerprints)) as advance:
        for season in fingerprints:
            stored = release.read_scores(home, season)
            scores = _copy_unchanged_timestamps(
                scorer.score_season(season, stale_scores.select_pinned(stored)), stored
            )
            scores_by_season[season], stale_counts[season] = stale_scores.attach_feature_hashes(
                scorer.trainer, season, scores.assign(xg_release=release.name)
            )
            advance(1)
    check_newest_base(scorer, previous_versions)
    summary = (_find_seasons_needing_retrain(scorer), stale_counts)
    if fingerprints or summary != (release.seasons_needing_retrain, release.stale_score_counts):
        release.seasons_needing_retrain, release.stale_score_counts = summary
        release.save(home)
    for season, scores in scores_by_season.items():
        fit_store.write_partition(
            home, "shot_xg", scores, release.get_partition_name(season), fingerprints[season]
        )
    return scorer


def check_newest_base(scorer: WalkForwardScorer, previous_versions: Collection[str] = ()) -> None:
    """Run the clock gate on `scorer`'s newest base model that is not in `previous_versions`."""
    new_models = {
        key: version
        for key, version in scorer.pinned_models.items()
        if version not in previous_versions
    }
    if newest := find_newest_base(new_models):
        season, version = newest
        model = scorer.trainer.read_model(version)
        assert model is not None
        clock_gate.check_clock(scorer.trainer, model, season)


def _find_outdated_seasons(scorer: WalkForwardScorer, release: Release) -> dict[int, str]:
    """Return the current fingerprint of each season whose scores were stored with another."""
    trainer, games = scorer.trainer, scorer.trainer.dataset.games
    fingerprints = {}
    for season in scorer.splits_by_season:
        inputs = [games[games["season"] == season]]
        provisional = scorer.provisional_games[scorer.provisional_games["season"] == season]
        if len(provisional):
            inputs += [provisional, scorer.cross_fit_games, scorer.starter[0].version]
        fingerprint = trainer.compute_fingerprint(*inputs)
        partition = release.get_partition_name(season)
        if not fit_store.is_current(trainer.session.home, "shot_xg", fingerprint, partition):
            fingerprints[season] = fingerprint
    return fingerprints


def _find_seasons_needing_retrain(scorer: WalkForwardScorer) -> list[int]:
    """Return the seasons with a pinned base model that lacks over 10% of its training window."""
    seasons = []
    for season, splits in scorer.splits_by_season.items():
        if not splits:
            continue
        base_games = splits[0].base_games
        history_ids = set(base_games.loc[base_games["season"] < season, "game_id"])
        models = [
            scorer.trainer.read_model(version)
            for key, version in scorer.pinned_models.items()
            if key.startswith(f"{season}/")
        ]
        missing_counts = [len(history_ids - set(model.games)) for model in models if model]
        if max(missing_counts, default=0) > 0.1 * len(history_ids):
            seasons.append(season)
    return seasons


def _copy_unchanged_timestamps(scores: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """Copy `scored_at` from `stored` to each row of `scores` whose score has not changed."""
    if stored.empty:
        return scores
    join_columns = ["game_id", "event_id", "revision", "model_version", "xg"]
    previous_times = scores[join_columns].merge(stored[[*join_columns, "scored_at"]], how="left")[
        "scored_at"
    ]
    return scores.assign(scored_at=previous_times.fillna(scores["scored_at"]))
