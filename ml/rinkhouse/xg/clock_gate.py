"""The clock test: the goals' summed xG must not change when goals are stamped 2 s earlier."""

import pandas as pd

from rinkhouse.core.errors import GateFailedError
from rinkhouse.gates import enforce_suite
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.perturbed_feed import read_perturbed_shots
from rinkhouse.xg.registry.releases import Release
from rinkhouse.xg.trainer import Trainer

MAX_CLOCK_SHIFT = 0.03


def score_goals(trainer: Trainer, model: XgModel, last_season: int) -> pd.DataFrame:
    """Return `model`'s summed goal xG per game, as `recorded_xg` and as `earlier_xg`.

    The sample is the latest games up to `last_season`.
    """
    totals = {}
    for column, perturbation in {"recorded_xg": None, "earlier_xg": "earlier_goals"}.items():
        shots = read_perturbed_shots(trainer.session, trainer.recipe, last_season, perturbation)
        goal_xg = shots["is_goal"] * model.predict(shots)
        totals[column] = goal_xg.groupby(shots["game_id"]).sum()
    return pd.DataFrame(totals).reset_index()


def describe_clock_failure(shift: float) -> str | None:
    """Return the reason to reject a challenger whose goals' xG changes by `shift`, if any."""
    if abs(shift) <= MAX_CLOCK_SHIFT:
        return None
    return (
        f"it fails the clock test: stamping goals 2 s earlier changes their xG by {shift:+.1%}, "
        f"and the limit is {MAX_CLOCK_SHIFT:.0%} either way"
    )


def check_clock(trainer: Trainer, model: XgModel, season: int) -> None:
    """Raise GateFailedError if `model`'s shift on `season` is significantly over the limit."""
    enforce_suite(
        trainer.session.home,
        "shot_clock",
        score_goals(trainer, model, season),
        f"the clock test of {trainer.recipe.name} for {season}",
        advice=(
            "No score of that model was stored or published. Its features reveal the scorer's "
            "clock: fix them in dbt, or run `rinkhouse promote --recipe NAME` with a recipe that "
            "omits them."
        ),
        max_relative_change=MAX_CLOCK_SHIFT,
    )


def find_ungated_failure(trainer: Trainer, release: Release) -> str | None:
    """Run the clock test on a `release` stored without it, and describe any failure."""
    newest = release.get_newest_base()
    if newest is None:
        return None
    season, version = newest
    model = trainer.load_if_valid(version)
    if model is None:
        return (
            "cannot pass the clock test: it was fitted without that gate, on features that have "
            "changed since"
        )
    try:
        check_clock(trainer, model, season)
    except GateFailedError:
        return "fails the clock test, as mart_gate_result shows"
    return None
