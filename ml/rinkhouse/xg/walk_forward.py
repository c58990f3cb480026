"""Scores seasons walk-forward, preserving every score that is already pinned."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property

import numpy as np
import pandas as pd

from rinkhouse.xg import shot_gates, starter_model
from rinkhouse.xg.dataset import SHOT_KEY, ShotDataset
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward_splits import (
    MIN_TRAINING_SHOTS,
    WalkForwardSplit,
    build_splits,
    select_cross_fit_games,
)

FOLD_COUNT = 4


class WalkForwardScorer:
    """Scores shots with the models of `trainer`, fitting only those that are needed.

    `pinned_models` maps a split key to a model version, and is updated in place with each new fit.
    A base model's key is `<season>/<cutoff date>`, and a top-up's is `<base version>/<last date>`.
    """

    def __init__(self, trainer: Trainer, pinned_models: dict[str, str] | None = None) -> None:
        self.trainer = trainer
        self.pinned_models = {} if pinned_models is None else pinned_models
        self._games = trainer.dataset.games
        self._load_model = cache(trainer.load_if_valid)
        self._models_by_key: dict[str, XgModel] = {}
        self.latest_model: XgModel | None = None
        self.splits_by_season = {
            int(season): build_splits(self._games, season, trainer.recipe)
            for season in sorted(self._games["season"].unique())
        }
        walk_forward_ids = {
            game_id
            for splits in self.splits_by_season.values()
            for split in splits
            for game_id in split.scored_games["game_id"]
        }
        self.provisional_games = self._games[~self._games["game_id"].isin(walk_forward_ids)]
        self.cross_fit_games = select_cross_fit_games(self._games, self.provisional_games)

    @cached_property
    def starter(self) -> tuple[XgModel, ShotDataset]:
        """The starter model, and the dataset with its features."""
        return starter_model.load_starter_model(self.trainer.session.connection)

    def score_season(self, season: int, pinned: pd.DataFrame | None = None) -> pd.DataFrame:
        """Return a score for each shot of `season`.

        `pinned` holds earlier walk-forward scores, which are kept unless their game was revised.
        """
        shots = unscored = self._load_shots(self.trainer.dataset, season)
        frames, previous_models = [], dict(self.pinned_models)
        if pinned is not None and len(pinned):
            frames.append(pinned.merge(shots[[*SHOT_KEY, "revision"]]))
            unscored = _exclude_scored(shots, frames[0])
        for model, method, game_ids in self._assign_models(season, unscored, pinned):
            inputs = self._load_shots(self.starter[1], season) if method == "starter" else shots
            batch = inputs[inputs["game_id"].isin(game_ids)].merge(unscored[SHOT_KEY])
            if len(batch):
                frames.append(_score_shots(model, method, batch))
                if method == "walk_forward" or (model.games and not self.latest_model):
                    self.latest_model = model
                unscored = unscored[~unscored["game_id"].isin(game_ids)]
        scores = pd.concat(frames, ignore_index=True).sort_values(SHOT_KEY, ignore_index=True)
        if self.pinned_models != previous_models:
            subject = f"{self.trainer.recipe.name} on {season}"
            shot_gates.check_predictions(self.trainer.session.home, scores.merge(shots), subject)
        return scores

    def _load_shots(self, dataset: ShotDataset, season: int) -> pd.DataFrame:
        return dataset.load_season(season).merge(self._games[["game_id", "revision"]], on="game_id")

    def _get_model(self, split: WalkForwardSplit) -> XgModel:
        label = split.base_key.replace("/", "-").rstrip("-")
        base = self._load_or_fit(split.base_key, lambda: self.trainer.fit(split.base_games, label))
        if split.top_up_games.empty:
            return base
        key = f"{base.version}/{split.top_up_games['game_date'].max()}"
        return self._load_or_fit(key, lambda: self.trainer.fit_top_up(base, split.top_up_games))

    def _load_or_fit(self, key: str, fit: Callable[[], XgModel]) -> XgModel:
        if key not in self._models_by_key:
            model = self._load_model(self.pinned_models[key]) if key in self.pinned_models else None
            self._models_by_key[key] = model or fit()
            self.pinned_models[key] = self._models_by_key[key].version
        return self._models_by_key[key]

    def _assign_models(
        self, season: int, unscored: pd.DataFrame, pinned: pd.DataFrame | None
    ) -> Iterator[tuple[XgModel, str, set[int]]]:
        """Yield (model, scoring method, game ids) until every game of `unscored` has a model."""
        pending_ids = set(unscored["game_id"])
        if pinned is not None and len(pinned):
            # A revised game is rescored by its original model, if that model is still valid.
            revised = pinned[pinned["game_id"].isin(pending_ids)].merge(self._games, on="game_id")
            for version, scores in revised.groupby("model_version"):
                model = self._load_model(version)
                if model and model.trained_through < scores["game_date"].min():
                    pending_ids -= set(scores["game_id"])
                    yield model, "walk_forward", set(scores["game_id"])
        for split in self.splits_by_season[season]:
            if game_ids := pending_ids & set(split.scored_games["game_id"]):
                pending_ids -= game_ids
                yield self._get_model(split), "walk_forward", game_ids
        if not pending_ids:
            return
        games = self.cross_fit_games
        if games["shot_count"].sum() < MIN_TRAINING_SHOTS:
            # The seed is not published, so `load_xg_model` and `explain` read this copy.
            self.trainer.write_model(self.starter[0])
            yield self.starter[0], "starter", pending_ids
            return
        folds = np.arange(len(games)) % FOLD_COUNT
        for fold in range(FOLD_COUNT):
            if game_ids := pending_ids & set(games["game_id"][folds == fold]):
                model = self.trainer.fit(games[folds != fold], f"fold{fold + 1}")
                yield model, "cross_fitted", game_ids


def _exclude_scored(shots: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    scored_keys = pd.MultiIndex.from_frame(scores[SHOT_KEY])
    return shots[~pd.MultiIndex.from_frame(shots[SHOT_KEY]).isin(scored_keys)]


def _score_shots(model: XgModel, method: str, shots: pd.DataFrame) -> pd.DataFrame:
    return shots[[*SHOT_KEY, "revision"]].assign(
        xg=model.predict(shots),
        model_version=model.version,
        trained_from=model.trained_from,
        trained_through=model.trained_through,
        scoring_method=method,
        scored_at=pd.Timestamp.now("UTC").tz_localize(None),
    )
