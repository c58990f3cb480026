"""Pinned scores whose features have changed, in a home stored without feature hashes."""

import shutil

import pandas as pd
import pytest

from support.harness import copy_project, query_frame, run_cli
from support.xg.scores import PINNED
from support.xg.stale_homes import (
    count_changed_shots,
    edit_shot_angle,
    get_stale_count,
    get_status,
    remove_hashes_and_clock_gate,
)

pytestmark = pytest.mark.xdist_group("rescoring")


@pytest.fixture(scope="module")
def upgraded_home(demo_home, tmp_path_factory):
    """The home and the project, after a build in which one feature changed in some games."""
    directory = tmp_path_factory.mktemp("upgraded_home")
    home = shutil.copytree(demo_home, directory / "home")
    remove_hashes_and_clock_gate(home)
    assert "has not had the clock test" in get_status(home)
    project = edit_shot_angle(copy_project(directory / "project"), "game_id % 50 = 0")
    run_cli(home, "build", "--through", "xg", DBT_PROJECT_DIR=project)
    return home, project


def test_a_current_home_has_no_advice(demo_home):
    assert "promote" not in get_status(demo_home)


def test_the_upgrade_keeps_pinned_scores_and_counts_the_stale_ones(upgraded_home, demo_home):
    home, _ = upgraded_home
    pd.testing.assert_frame_equal(
        query_frame(home, PINNED), query_frame(demo_home, PINNED), check_exact=True
    )
    # Without a stored hash, a change that leaves the model's score the same is not detected.
    changed_count = count_changed_shots(home, demo_home)
    assert 0.8 * changed_count < get_stale_count(home) <= changed_count
    assert "cannot pass the clock test" in get_status(home)
