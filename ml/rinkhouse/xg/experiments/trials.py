"""Scores recipes on the same shots, without changing the published marts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any

import msgspec
import pandas as pd

from rinkhouse.core.console import show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.warehouse.session import BuildSession, open_session
from rinkhouse.xg import evaluation
from rinkhouse.xg.dataset import EXPOSURE_ID, ShotDataset
from rinkhouse.xg.learners.plugin_import import split_class_path
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.recipe_validation import check_recipe, normalize_params
from rinkhouse.xg.registry import serving
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward import WalkForwardScorer
from rinkhouse.xg.walk_forward_splits import MIN_TRAINING_SHOTS


@dataclass(frozen=True)
class Trial:
    trainer: Trainer
    scores: pd.DataFrame
    """One row per scored shot, with `xg` and `scoring_method`."""
    model: XgModel | None
    """The newest model that produced a score."""

    @property
    def shots(self) -> pd.DataFrame:
        return evaluation.load_evaluation_shots(self.trainer.session.connection, self.scores)


@contextmanager
def open_feature_session(home: Home, *recipes: Recipe) -> Iterator[BuildSession]:
    """Open `home`'s warehouse, build stale features, and check the columns that `recipes` read."""
    with open_session(home) as session:
        session.build_stale_nodes([EXPOSURE_ID], "Features")
        if not list_seasons(session):
            raise RinkhouseError(
                f"{home.root} has no games. Run `rinkhouse fetch` or `import` first."
            )
        for recipe in recipes:
            # The constructor rejects a column that fct_shot lacks.
            ShotDataset(session.connection, recipe)
        yield session


def list_seasons(session: BuildSession) -> list[int]:
    result = session.connection.sql("select distinct season from main.fct_shot order by season")
    return [season for (season,) in result.fetchall()]


def select_evaluation_seasons(session: BuildSession, seasons: Sequence[int] | None) -> list[int]:
    """Return the requested `seasons`, or by default all but the first, which has no history."""
    loaded_seasons = list_seasons(session)
    if missing := sorted(set(seasons or ()) - set(loaded_seasons)):
        raise RinkhouseError(
            f"The home has no season {missing[0]}. It has {str(loaded_seasons)[1:-1]}."
        )
    return sorted(set(seasons or ())) or loaded_seasons[1:] or loaded_seasons


def refresh_and_read_scores(session: BuildSession, seasons: Sequence[int]) -> pd.DataFrame:
    """Update the serving release's scores, and return those of `seasons`."""
    release = serving.refresh_serving_release(session)
    return pd.concat([release.read_scores(session.home, season) for season in seasons])


def run_walk_forward(
    session: BuildSession, recipe: Recipe, seasons: Sequence[int], keep: bool = True
) -> Trial:
    """Score `seasons` walk-forward with `recipe`. If `keep` is false, store and reuse no model."""
    scorer = WalkForwardScorer(Trainer(session, recipe, use_store=keep))
    scores = score_seasons(scorer, seasons)
    return Trial(scorer.trainer, scores, scorer.latest_model)


def score_seasons(scorer: WalkForwardScorer, seasons: Sequence[int]) -> pd.DataFrame:
    frames = []
    with show_progress(f"Scoring {scorer.trainer.recipe.name}", len(seasons)) as advance:
        for season in seasons:
            frames.append(scorer.score_season(season))
            advance(1)
    return pd.concat(frames, ignore_index=True)


def run_season_cv(session: BuildSession, recipe: Recipe, seasons: Sequence[int]) -> Trial:
    """Score each of `seasons` with a model of all other seasons, including later ones."""
    trainer = Trainer(session, recipe)
    games = trainer.dataset.games
    frames, model = [], None
    for season in seasons:
        training_games = games[~games["season"].isin([season, *recipe.exclude_seasons])]
        if training_games["shot_count"].sum() < MIN_TRAINING_SHOTS:
            raise RinkhouseError(
                f"There are too few shots outside {season} to cross-validate by season."
            )
        model = trainer.fit(training_games, f"without-{season}")
        rows = trainer.dataset.load_season(season)
        frames.append(
            rows[["game_id", "event_id"]].assign(xg=model.predict(rows), scoring_method="season_cv")
        )
    return Trial(trainer, pd.concat(frames, ignore_index=True), model)


def compare_trials(shots_by_recipe: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return the metrics of each recipe, with its lift over the first in `shots_by_recipe`."""
    first = next(iter(shots_by_recipe.values()))
    reference = first[["game_id", "event_id", "xg"]].rename(columns={"xg": "reference_xg"})
    tables = [
        evaluation.build_metrics_table(shots.merge(reference)).assign(recipe=name)
        for name, shots in shots_by_recipe.items()
    ]
    combined = pd.concat(tables, ignore_index=True)
    return combined[["recipe", *combined.columns[:-1]]]


def expand_grid(recipe: Recipe, grid: Mapping[str, Sequence[Any]]) -> Iterator[Recipe]:
    """Yield `recipe` at each point of `grid`, whose keys are recipe fields or `params` keys."""
    for values in product(*grid.values()):
        fields = msgspec.to_builtins(recipe)
        point = dict(zip(grid, values, strict=True))
        description = " ".join(f"{name}={value}" for name, value in point.items())
        try:
            learner = point.get("learner", recipe.learner)
            if split_class_path(str(learner))[0] != split_class_path(recipe.learner)[0]:
                fields.pop("learner_source", None)
            for name, value in normalize_params(learner, point).items():
                (fields if name in fields else fields["params"])[name] = value
            variation = msgspec.convert(fields | {"description": description}, Recipe)
            check_recipe(variation)
        except (ValueError, TypeError) as error:
            raise RinkhouseError(f"{description} is not a valid recipe: {error}") from error
        yield variation
