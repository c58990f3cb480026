"""A build that cannot proceed says why, and leaves the published marts as they were."""

import shutil

import pandas as pd
import pytest

from rinkhouse.core.home import Home
from support.harness import copy_project, query_frame, run_cli, spawn_cli

XG_QUERY = "select * exclude (scored_at) from fct_shot_xg order by all"

FAILING_UNIT_TEST = """
unit_tests:
  - name: planted_unit_test
    model: stg_nhl__event
    given:
      - {input: "source('nhl', 'event')", rows: []}
      - {input: "ref('stg_nhl__game')", rows: []}
    expect: {rows: [{game_id: 1}]}
"""


def test_a_failed_data_test_or_unit_test_publishes_nothing(home, tmp_path):
    project = copy_project(tmp_path / "project")
    (project / "tests/dbt/planted_data_test.sql").write_text("from {{ ref('score_venue_weight') }}")
    (project / "models/planted.yml").write_text(FAILING_UNIT_TEST)
    shutil.rmtree(home / ".cache")
    published_bytes = (home / "marts.duckdb").read_bytes()
    result = run_cli(home, "publish", check=False, unit_tests=True, DBT_PROJECT_DIR=project)
    assert result.returncode == 1
    assert "planted_data_test" in result.stderr
    assert "planted_unit_test" in result.stderr
    assert (home / "marts.duckdb").read_bytes() == published_bytes


def test_a_second_writer_is_told_which_command_has_the_lock(tmp_path):
    with Home(tmp_path).acquire_write_lock():
        second = spawn_cli(tmp_path, "build")
        assert "is held by `" in second.communicate()[1]
    assert second.returncode == 1


@pytest.mark.parametrize("command", ["build", "publish", "status", "train", "demo", "report"])
def test_a_newer_format_is_rejected_and_left_unchanged(tmp_path, command):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/home.json").write_text('{"format": 99}')
    result = run_cli(tmp_path, command, check=False)
    assert result.returncode == 1
    assert "has format 99" in result.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["raw", "home.json"]


def test_a_build_with_nothing_new_does_not_rewrite_the_marts(home):
    before = (home / "marts.duckdb").stat()
    assert "Nothing new" in run_cli(home, "build").stderr
    assert (home / "marts.duckdb").stat().st_ino == before.st_ino


def test_damaged_marts_are_replaced(home, demo_home):
    (home / "marts.duckdb").write_text("not a database")
    assert "rinkhouse build" in run_cli(home, "sql", "from dim_game", check=False).stderr
    run_cli(home, "build")
    pd.testing.assert_frame_equal(query_frame(home, XG_QUERY), query_frame(demo_home, XG_QUERY))
