"""`promote` replaces pinned scores whose features have changed."""

import re
import shlex

import pytest

from support.harness import copy_project, query_scalar, run_cli
from support.xg.stale_homes import (
    count_changed_shots,
    edit_shot_angle,
    get_stale_count,
    get_status,
    remove_hashes_and_clock_gate,
)


@pytest.mark.parametrize("has_hashes", [True, False])
def test_the_command_in_status_rescores_stale_shots(home, demo_home, tmp_path, has_hashes):
    if not has_hashes:
        remove_hashes_and_clock_gate(home)
    project = edit_shot_angle(copy_project(tmp_path / "project"), "game_id % 50 = 0")
    run_cli(home, "build", "--through", "xg", DBT_PROJECT_DIR=project)
    if has_hashes:
        assert get_stale_count(home) == count_changed_shots(home, demo_home) > 0
    else:
        # The release cannot pass the clock test, so a less accurate recipe may replace it.
        arguments = ("promote", "--recipe", "distance", "--dry-run")
        output = run_cli(home, *arguments, DBT_PROJECT_DIR=project).stdout
        assert re.search(r"^lift +-0\.0", output, flags=re.MULTILINE)
        assert "distance would be promoted" in output
    [command] = set(re.findall(r"`rinkhouse (promote.*?)`", get_status(home)))
    run_cli(home, *shlex.split(command), DBT_PROJECT_DIR=project)
    assert query_scalar(home, "select distinct xg_release from fct_shot_xg") == "default-2"
    assert "promote" not in get_status(home)
    repeated = run_cli(home, *shlex.split(command), check=False, DBT_PROJECT_DIR=project)
    assert "identical" in repeated.stderr
