"""Killing `import`, `files remove` and `fetch` at many points."""

import signal
import time

import pytest

from support.harness import run_cli, spawn_cli
from support.landing.file_builders import read_raw_snapshot, read_raw_table
from support.landing.interruptions import (
    check_killed_import,
    check_killed_removal,
)
from support.landing.server import SEASON, get_chart_path, get_plays_path, wait_for_disconnect


@pytest.mark.parametrize("kill_index", [0, 2, 4, 6, 8, 10, 14, 16, 18, 20, 22])
def test_a_killed_import_is_completed_by_a_rerun(new_home, league, kill_index):
    check_killed_import(new_home, league, kill_index)


@pytest.mark.parametrize("kill_index", [0, 1, 2, 5, 7, 9])
def test_a_killed_removal_is_atomic(new_home, league, kill_index):
    check_killed_removal(new_home, league, kill_index)


@pytest.mark.parametrize("stop_signal", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_fetch_resumes(new_home, tmp_path, nhl_server, stop_signal):
    run_cli(tmp_path / "reference", "fetch", "--season", SEASON)

    def send_stop_signal(handler):
        while not read_raw_table(new_home, "game"):
            time.sleep(0.05)
        process.send_signal(stop_signal)
        wait_for_disconnect(handler)

    nhl_server.queued_responses[get_chart_path(max(nhl_server.games))] = [send_stop_signal]
    process = spawn_cli(new_home, "fetch", "--season", SEASON)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    nhl_server.requests.clear()
    run_cli(new_home, "fetch", "--season", SEASON)
    assert get_plays_path(min(nhl_server.games)) not in nhl_server.find_requests("gamecenter")
    assert read_raw_snapshot(new_home) == read_raw_snapshot(tmp_path / "reference")
