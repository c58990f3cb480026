"""Leak tests that perturb the raw feed, rebuild the features, and compare values and scores."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rinkhouse.gates.sensitivity import estimate_relative_change
from rinkhouse.xg import clock_gate
from rinkhouse.xg.dataset import SHOT_KEY
from rinkhouse.xg.perturbed_feed import read_perturbed_shots
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward_splits import select_training_window


@dataclass(frozen=True)
class PerturbationResult:
    failures: list[str]
    clock_shift: float
    clock_shift_error: float
    """The standard error of `clock_shift`."""


def run_perturbation_tests(trainer: Trainer) -> PerturbationResult:
    """Run the changed-outcome, identity and clock tests of `trainer`'s recipe on recent games."""
    recipe, games = trainer.recipe, trainer.dataset.games
    last_season = int(games["season"].max())
    before, changed_outcome, renamed = (
        read_perturbed_shots(trainer.session, recipe, last_season, perturbation)
        for perturbation in (None, "changed_outcome", "new_identities")
    )
    last_shots = changed_outcome.groupby("game_id").tail(1)
    failures = [
        f"{name} sees the outcome or what follows it: it changed on {share:.0%} of shots whose "
        "result was changed"
        for name, share in _find_changed_columns(before, last_shots, recipe.inputs).items()
    ] + [
        f"{name} depends on who is playing: it changed on {share:.0%} of shots when the players "
        "and teams were renamed"
        for name, share in _find_changed_columns(before, renamed, recipe.inputs).items()
        # A seeded correction can name a player, whose id the perturbation does not remap.
        if share > 0.005
    ]
    model = trainer.fit(select_training_window(games, recipe), "next-season")
    totals = clock_gate.score_goals(trainer, model, last_season)
    shift, standard_error = estimate_relative_change(totals["recorded_xg"], totals["earlier_xg"])
    if clock_failure := clock_gate.describe_clock_failure(shift):
        failures.append(clock_failure)
    return PerturbationResult(failures, shift, standard_error)


def _find_changed_columns(
    before: pd.DataFrame, after: pd.DataFrame, columns: list[str]
) -> dict[str, float]:
    """Return the share of rows of `after` that differ from `before`, for each changed column."""
    perturbed = after.set_index(SHOT_KEY, drop=False)
    original = before.set_index(SHOT_KEY, drop=False).reindex(perturbed.index)
    shares = {}
    for name in columns:
        if perturbed[name].dtype == "category":
            is_equal = perturbed[name].astype(str).fillna("") == original[name].astype(str).fillna(
                ""
            )
        else:
            is_equal = np.isclose(
                perturbed[name].astype(float), original[name].astype(float), equal_nan=True
            )
        if not is_equal.all():
            shares[name] = float(1 - is_equal.mean())
    return shares
