"""However a build stops, the published marts are entirely the old ones or the new ones."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import pytest

from support.harness import query_frame, query_scalar, run_cli, spawn_cli
from support.pipeline.tables import assert_tables_equal

COMPARED_TABLES = (
    *("dim_game", "fct_shot", "fct_shot_xg", "mart_team_game"),
    *("mart_player_value", "fct_win_probability"),
)


@pytest.fixture(scope="module")
def incremental_homes(demo_home, build_once):
    """`before` is a built home with one more game imported. `after` is that home once built."""

    def create_homes(directory):
        before = shutil.copytree(demo_home, directory / "before")
        game = json.loads(max(demo_home.glob("league/*/play-by-play/*.json")).read_text())
        game |= {"id": game["id"] + 500, "gameDate": "2013-06-20"}
        (directory / "game.json").write_text(json.dumps(game))
        run_cli(before, "import", directory / "game.json")
        run_cli(shutil.copytree(before, directory / "after"), "build")

    return build_once("incremental", create_homes)


@pytest.fixture
def pending_home(incremental_homes, tmp_path):
    return shutil.copytree(incremental_homes / "before", tmp_path / "home")


def count_published_games(home):
    """Return the distinct game counts of several tables, which is one count if they agree."""
    tables = ("dim_game", "fct_shot", "fct_shot_xg", "mart_team_game", "fct_win_probability")
    return {query_scalar(home, f"select count(distinct game_id) from {table}") for table in tables}


def assert_next_build_finishes(home, incremental_homes):
    run_cli(home, "build")
    assert_tables_equal(home, incremental_homes / "after", COMPARED_TABLES)


def test_an_incremental_build_equals_a_full_build_on_every_mart(incremental_homes, tmp_path):
    incremental = incremental_homes / "after"
    shutil.copytree(incremental_homes / "before/raw", tmp_path / "raw")
    run_cli(tmp_path, "build")
    tables = set(query_frame(tmp_path, "show tables")["name"])
    assert tables == set(query_frame(incremental, "show tables")["name"])
    assert len(tables) > 40
    # The gate log depends on which fits each build ran.
    assert_tables_equal(incremental, tmp_path, sorted(tables - {"mart_gate_result"}))


@pytest.mark.parametrize("stop_signal", [signal.SIGKILL, signal.SIGINT])
def test_a_build_resumes_after_a_signal(pending_home, incremental_homes, stop_signal):
    for delay_seconds in range(2, 200, 4):
        build = spawn_cli(pending_home, "build")
        time.sleep(delay_seconds)
        build.send_signal(stop_signal)
        assert "Traceback" not in build.communicate(timeout=15)[1]
        assert count_published_games(pending_home) in ({300}, {301})
        if build.returncode == 0:
            break
    assert delay_seconds > 2
    assert_next_build_finishes(pending_home, incremental_homes)


@pytest.mark.parametrize("size_fraction", [0.001, 0.1, 0.7])
def test_a_build_resumes_after_a_full_disk(pending_home, incremental_homes, size_fraction):
    max_bytes = int(size_fraction * (pending_home / "marts.duckdb").stat().st_size)
    result = subprocess.run(
        [sys.executable, "-m", "rinkhouse", "build"],
        cwd=pending_home,
        env={"RINKHOUSE_HOME": str(pending_home), "PYTHONPATH": ":".join(sys.path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "File too large" in result.stderr
    assert "Traceback" not in result.stderr
    assert count_published_games(pending_home) == {300}
    assert_next_build_finishes(pending_home, incremental_homes)


def test_a_reader_does_not_block_a_build_and_keeps_its_snapshot(pending_home):
    with duckdb.connect(pending_home / "marts.duckdb", read_only=True) as reader:
        assert "Published" in spawn_cli(pending_home, "build").communicate()[1]
        assert reader.sql("select count(*) from dim_game").fetchall() == [(300,)]
    assert count_published_games(pending_home) == {301}
