"""Running a command that is killed or runs out of disk, and checking the home afterwards."""

import os
import signal
import subprocess
import sys

from rinkhouse.core.home import Home
from support.harness import run_cli
from support.landing.file_builders import (
    read_raw_snapshot,
    read_raw_table,
)

# Runs the CLI with small batches. The last argument is the index of the fsync or rename to die at.
KILL_SCRIPT = """
import itertools, os, signal, sys
from rinkhouse.cli import main
from rinkhouse.landing import raw_store

raw_store.BATCH_BYTES = 500_000
call_counter, kill_index = itertools.count(), int(sys.argv.pop())

def add_kill_point(function):
    def call_or_kill(*args):
        if next(call_counter) == kill_index:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*args)
    return call_or_kill

os.fsync, os.replace = add_kill_point(os.fsync), add_kill_point(os.replace)
main()
"""


# Runs the CLI as on a full disk. The last argument is the maximum file size in bytes.
FULL_DISK_SCRIPT = """
import resource, sys
from rinkhouse.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop()),) * 2)
main()
"""


def run_import(script, home, league, script_argument):
    return run_script(script, home, "import", league, script_argument)


def run_script(script, home, *args):
    return subprocess.run(
        [sys.executable, "-B", "-c", script, *map(str, args)],
        env=os.environ | {"RINKHOUSE_HOME": str(home)},
        capture_output=True,
        text=True,
    )


def assert_rerun_completes(home, league):
    for table in ("event", "roster_spot"):
        assert {row["revision"] for row in read_raw_table(home, table)} == {
            game["revision"] for game in read_raw_table(home, "game")
        }
    reference_home = home.with_name("reference")
    for target_home in (home, reference_home):
        run_cli(target_home, "import", league)
    assert read_raw_snapshot(home) == read_raw_snapshot(reference_home)
    assert Home(home).is_simulated
    assert not list(home.glob("raw/.*"))


def check_killed_import(new_home, league, kill_index):
    assert run_import(KILL_SCRIPT, new_home, league, kill_index).returncode == -signal.SIGKILL
    assert kill_index < 12 or read_raw_table(new_home, "game"), "a finished batch was lost"
    assert_rerun_completes(new_home, league)


def check_killed_removal(new_home, league, kill_index):
    run_cli(new_home, "import", league)
    before = read_raw_snapshot(new_home)
    command = ("files", "remove", league / "play-by-play")
    killed = run_script(KILL_SCRIPT, new_home, *command, kill_index)
    assert killed.returncode in (-signal.SIGKILL, 0)
    after = before | {"game": [], "event": [], "roster_spot": []}
    assert read_raw_snapshot(new_home) == (after if killed.returncode == 0 else before)
    run_cli(new_home, *command)
    assert read_raw_snapshot(new_home) == after
    assert not list(new_home.glob("raw/.*"))
