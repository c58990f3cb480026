"""The logistic model in the seed xg_starter, which scores a home with too few shots to train on."""

import duckdb
import msgspec
import pandas as pd
from scipy.special import expit

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.fingerprint import compute_fingerprint
from rinkhouse.xg.dataset import ShotDataset, read_penalty_shot_prior
from rinkhouse.xg.learners import logistic
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward_splits import MIN_TRAINING_SHOTS


def load_starter_model(connection: duckdb.DuckDBPyConnection) -> tuple[XgModel, ShotDataset]:
    """Return the seeded model, and a dataset with its features."""
    seed = connection.sql("from seeds.xg_starter order by feature != 'intercept', feature, level")
    rows = seed.to_arrow_table().to_pylist()
    terms = msgspec.convert(rows, list[logistic.Term])
    prior = read_penalty_shot_prior(connection)
    model = XgModel(
        logistic.LogisticLearner(terms),
        goal_rate=float(expit(terms[0].coefficient)),
        penalty_shot_rate=prior.probability,
        version=f"starter-{compute_fingerprint(rows, *prior)[:10]}",
        trained_from=str(rows[0]["trained_from"]),
        trained_through=str(rows[0]["trained_through"]),
    )
    features = sorted({term.feature for term in terms[1:]})
    return model, ShotDataset(connection, Recipe("starter", features, learner="logistic"))


def refit_starter_model(trainer: Trainer, through_season: int) -> pd.DataFrame:
    """Return new rows for the seed, fitted by `trainer` on the seasons up to `through_season`."""
    games = trainer.dataset.games.query(f"season <= {through_season}")
    if games["shot_count"].sum() < MIN_TRAINING_SHOTS:
        raise RinkhouseError(
            f"Fitting takes {MIN_TRAINING_SHOTS:,} shots, and the seasons through {through_season} "
            f"have {games['shot_count'].sum():,}."
        )
    model = trainer.fit(games, "seed")
    assert isinstance(model.learner, logistic.LogisticLearner)
    return pd.DataFrame(msgspec.to_builtins(model.learner.terms)).assign(
        trained_from=model.trained_from, trained_through=model.trained_through
    )
