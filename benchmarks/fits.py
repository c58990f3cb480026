"""Two fits beside their peers, in one process and on the same rows of a built home."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import RidgeCV

from rinkhouse.core.home import Home
from rinkhouse.players import dataset, rapm, ridge
from rinkhouse.players.covariates import Covariates, get_columns_with_prefix
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import recipe
from rinkhouse.xg.experiments import trials


def _measure_seconds(job: Callable[[], object]) -> float:
    start_time = time.perf_counter()
    job()
    return time.perf_counter() - start_time


def time_xg_fits(session: BuildSession, season: int) -> dict[str, float]:
    """Time reading, gating, fitting and scoring a season. `distance` runs first, as a warm-up."""
    seconds = {
        name: _measure_seconds(
            lambda name=name: trials.run_walk_forward(
                session, recipe.load_recipe(session.home, name), [season], keep=False
            )
        )
        for name in ("distance", "default", "baseline")
    }
    return {f"xG for a season, `{name}`": seconds[name] for name in ("default", "baseline")}


def time_rapm_fits(session: BuildSession, season: int) -> dict[str, float]:
    """Time RAPM and RidgeCV, which search the same penalties on the same held-out games.

    RAPM also gives standard errors and reliability.
    """
    db = session.connection
    seasons = [
        dataset.read_stints(db, s).query("strength == '5v5'")
        for s in dataset.read_season_pools(db)[season]
    ]
    traits, stints = Covariates(dataset.read_traits(db, season)), pd.concat(seasons)

    def fit_rapm() -> None:
        rapm.fit_rapm(
            [half for rows in seasons for half in rapm.compute_sufficient_statistics(rows)],
            traits,
            500,
        )

    controls = sparse.csr_array(stints[get_columns_with_prefix(stints, "control_")].to_numpy(float))
    design = sparse.hstack([rapm.build_design_matrix(stints)[1], controls], format="csr")
    hours = stints["seconds"].to_numpy(float) / 3600
    half, year = stints["half"].to_numpy(), stints["season"].to_numpy()
    splits = [(half != value, half == value) for value in (0, 1)]
    splits += [(year < value, year == value) for value in np.unique(year)[1:]]
    search = RidgeCV(ridge.PENALTIES, cv=[tuple(map(np.flatnonzero, masks)) for masks in splits])
    rates = stints[rapm.MEASURES].to_numpy(float) / hours[:, None]
    return {
        "RAPM with its penalty search": _measure_seconds(fit_rapm),
        "the same by scikit-learn's ridge": _measure_seconds(
            lambda: search.fit(design, rates, sample_weight=hours)
        ),
    }


if __name__ == "__main__":
    with trials.open_feature_session(Home.from_environment()) as session:
        last_season = trials.list_seasons(session)[-1]
        Path(sys.argv[1]).write_bytes(
            msgspec.json.encode(
                time_xg_fits(session, last_season) | time_rapm_fits(session, last_season)
            )
        )
