"""Runs the gates, fits a recipe's models, and stores each model under its fingerprint."""

from collections.abc import Callable

import msgspec
import pandas as pd

from rinkhouse.core.fingerprint import get_package_version
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import model_store, shot_gates
from rinkhouse.xg.dataset import ShotDataset, read_penalty_shot_prior
from rinkhouse.xg.learners.plugin import compute_class_fingerprint
from rinkhouse.xg.method import METHOD
from rinkhouse.xg.model import XgModel, fit_model, fit_top_up
from rinkhouse.xg.recipe_schema import Recipe


class Trainer:
    """Fits `recipe` on the session's shots. Without `use_store`, no model is read or written."""

    def __init__(self, session: BuildSession, recipe: Recipe, use_store: bool = True) -> None:
        self.session, self.recipe, self._use_store = session, recipe, use_store
        self.dataset = ShotDataset(session.connection, recipe)
        self._prior = read_penalty_shot_prior(session.connection)
        self._class_fingerprint = compute_class_fingerprint(recipe)
        self._gated_seasons: set[int] = set()
        self._margin_cache: dict[tuple[str, int], pd.DataFrame] = {}

    def compute_fingerprint(self, *data: object) -> str:
        """Return the fingerprint of `data` with the recipe, the prior, the code and the suites."""
        return METHOD.compute_fingerprint(
            self.recipe.serialize_settings(), self._class_fingerprint, *self._prior, *data
        )

    def fit(self, games: pd.DataFrame, label: str) -> XgModel:
        """Return a base model of `games`, rows of `dataset.games`. `label` goes in its version."""

        def fit_and_check() -> XgModel:
            model, holdout = fit_model(self.recipe, self.dataset.load_games(games), self._prior)
            subject = f"{self.recipe.name} for {label}"
            shot_gates.check_predictions(self.session.home, holdout, subject)
            return model

        return self._load_or_fit(games, label, None, fit_and_check)

    def fit_top_up(self, base: XgModel, games: pd.DataFrame) -> XgModel:
        """Return `base` with a top-up fitted on `games`, which are all of one season."""
        season = int(games["season"].iloc[0])

        def fit_on_games() -> XgModel:
            shots = self._load_base_margins(base, season)
            return fit_top_up(self.recipe, base, shots[shots["game_id"].isin(games["game_id"])])

        return self._load_or_fit(games, f"{season}+{len(games)}", base, fit_on_games)

    def read_model(self, version: str) -> XgModel | None:
        """Return the stored model `version`, or None if there is none."""
        return model_store.read_model(self.session.home, version) if self._use_store else None

    def write_model(self, model: XgModel) -> None:
        if self._use_store:
            model_store.write_model(self.session.home, model)

    def load_if_valid(self, version: str) -> XgModel | None:
        """Return the stored model `version`, unless one of its features has been redefined.

        A feature is redefined if a training game has the same revision and a different digest.
        The fingerprint is not compared, so a pinned model survives an edit to code or suites.
        """
        if (model := self.read_model(version)) is None:
            return None
        current = _get_game_versions(self.dataset.games)
        is_redefined = any(
            game_id in current and current[game_id][0] == revision and current[game_id][1] != digest
            for game_id, (revision, digest) in model.games.items()
        )
        return None if is_redefined else model

    def _load_base_margins(self, base: XgModel, season: int) -> pd.DataFrame:
        """Return the season's shots with `base_margin`. Consecutive top-ups share one result."""
        key = (base.version, season)
        if key not in self._margin_cache:
            shots = self.dataset.load_season(season)
            self._margin_cache = {key: shots.assign(base_margin=base.predict_base_margin(shots))}
        return self._margin_cache[key]

    def _load_or_fit(
        self, games: pd.DataFrame, label: str, base: XgModel | None, fit: Callable[[], XgModel]
    ) -> XgModel:
        fingerprint = self.compute_fingerprint(
            base.version if base else None,
            games[["game_id", "game_date", "feature_digest", "auxiliary_digest"]],
        )
        version = f"{self.recipe.name}-{label}-{fingerprint[:10]}"
        if stored := self.load_if_valid(version):
            return stored
        self._run_gates(games)
        model = msgspec.structs.replace(
            fit(),
            version=version,
            trained_from=base.trained_from if base else games["game_date"].min(),
            trained_through=games["game_date"].max(),
            games=(base.games if base else {}) | _get_game_versions(games),
            fingerprint=fingerprint,
            package_version=get_package_version(),
        )
        self.write_model(model)
        return model

    def _run_gates(self, games: pd.DataFrame) -> None:
        """Gate each season of `games` separately, so pooling cannot dilute a one-season leak."""
        if not self._gated_seasons:
            shot_gates.check_columns(self.session, self.recipe.features)
        for season in sorted(set(games["season"]) - self._gated_seasons):
            shot_gates.check_features(self.session.home, self.dataset, season)
            self._gated_seasons.add(season)


def _get_game_versions(games: pd.DataFrame) -> dict[int, tuple[int, int]]:
    """Return (revision, feature_digest) by game_id."""
    versions = zip(games["revision"].tolist(), games["feature_digest"].tolist(), strict=True)
    return dict(zip(games["game_id"].tolist(), versions, strict=True))
