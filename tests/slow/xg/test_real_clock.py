"""The default recipe passes the clock test with a margin in homes of recent seasons only."""

import pytest

from rinkhouse.core.home import Home
from rinkhouse.gates.sensitivity import estimate_relative_change
from rinkhouse.xg import clock_gate, recipe, walk_forward_splits
from rinkhouse.xg.experiments import trials
from rinkhouse.xg.trainer import Trainer
from support.harness import SHARED, needs_shared, run_cli

MAX_DEFAULT_SHIFT = 0.025

pytestmark = needs_shared


def measure_clock_shift(directory):
    """Return the `clock_shift` of `promote`, without running its walk-forward comparison."""
    with trials.open_feature_session(Home(directory)) as session:
        trainer = Trainer(session, recipe.load_recipe(session.home, "default"))
        games = trainer.dataset.games
        model = trainer.fit(
            walk_forward_splits.select_training_window(games, trainer.recipe), "next-season"
        )
        totals = clock_gate.score_goals(trainer, model, int(games["season"].max()))
    shift, standard_error = estimate_relative_change(totals["recorded_xg"], totals["earlier_xg"])
    print(f"clock shift {shift:+.4f}, standard error {standard_error:.4f}")
    return shift


@pytest.mark.parametrize("seasons", [[20232024], [20242025, 20232024]], ids=str)
def test_clock_shift_after_importing_each_season(tmp_path, seasons):
    for season in seasons:
        run_cli(tmp_path, "import", SHARED / f"nhl/{season}.tar.xz")
        assert abs(measure_clock_shift(tmp_path)) < MAX_DEFAULT_SHIFT
