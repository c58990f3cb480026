"""A `promote` or `rollback` that is killed or runs out of disk is finished by a rerun."""

import os
import signal
import subprocess
import sys

import pandas as pd
import pytest

from support.harness import query_frame, query_scalar, run_cli
from support.xg.scores import SCORES

# The fault occurs at the first rename onto a path that contains `target`.
FAULTY_MAIN = """
import os, resource, signal, sys
from rinkhouse.cli import main

target, fault, replace = sys.argv.pop(), sys.argv.pop(), os.replace

def replace_with_fault(source, destination):
    is_target = target in str(destination)
    if is_target and fault == "kill_before":
        os.kill(os.getpid(), signal.SIGKILL)
    replace(source, destination)
    if is_target and fault == "kill_after":
        os.kill(os.getpid(), signal.SIGKILL)
    if is_target and fault == "full_disk_after":
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

os.replace = replace_with_fault
main()
"""


def run_with_fault(home, arguments, fault, target):
    result = subprocess.run(
        [sys.executable, "-c", FAULTY_MAIN, *map(str, arguments), fault, target],
        env=os.environ | {"RINKHOUSE_HOME": str(home)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == (1 if fault == "full_disk_after" else -signal.SIGKILL), (
        result.stderr
    )
    assert "Traceback" not in result.stderr


def get_published_release(home):
    return query_scalar(home, "select distinct xg_release from fct_shot_xg")


def run_with_fault_at_each_stage(home, arguments, first_fault, old_release, new_release):
    """Interrupt successive runs of one command, each at a later stage, then let one finish."""
    run_with_fault(home, arguments, "kill_before", "promotion/all.parquet")
    assert get_published_release(home) == old_release
    run_cli(home, "status", "--check")
    run_with_fault(home, arguments, first_fault, "promotion/all.parquet")
    assert get_published_release(home) == old_release
    status = run_cli(home, "status", "--check", check=False)
    assert status.returncode == 1
    assert f"{arguments[0]} switched the ledger to {new_release}" in status.stdout
    run_with_fault(home, arguments, "kill_after", "marts.duckdb")
    assert get_published_release(home) == new_release
    run_cli(home, *arguments)
    run_cli(home, "status", "--check")
    assert get_published_release(home) == new_release
    assert (
        query_scalar(home, "select distinct xg_release from mart_feature_importance") == new_release
    )


@pytest.mark.parametrize(
    ("promote_fault", "rollback_fault"),
    [("full_disk_after", "kill_after"), ("kill_after", "full_disk_after")],
)
def test_a_rerun_finishes_the_switch_once(home, demo_home, promote_fault, rollback_fault):
    recipe = home / "mine [v2].yml"
    recipe.write_text("extends: distance\n")
    promote = ("promote", "--recipe", recipe, "--overrule", "a trial")
    run_with_fault_at_each_stage(home, promote, promote_fault, "default-1", "mine-v2-2")
    run_with_fault_at_each_stage(home, ("rollback",), rollback_fault, "mine-v2-2", "default-1")
    log = query_frame(home, "from mart_promotion order by entry")
    assert list(log["verdict"]) == ["first", "overruled", "rolled_back"]
    assert log["recipe"][1] == "mine [v2]"
    pd.testing.assert_frame_equal(
        query_frame(home, SCORES), query_frame(demo_home, SCORES), check_exact=True
    )
    assert "no earlier model" in run_cli(home, "rollback", check=False).stderr
