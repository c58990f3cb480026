"""`rinkhouse status`, on copies of the demo's marts that are each modified to be incomplete."""

import json
import shutil

import duckdb
import pytest

from support.harness import query_scalar, run_cli


@pytest.fixture
def run_status_after(demo_home, tmp_path):
    """Return a function that applies `sql` to a copy of the marts and runs `status --check`."""

    def run_status(sql):
        with duckdb.connect(shutil.copy(demo_home / "marts.duckdb", tmp_path)) as marts:
            marts.execute("delete from mart_schedule where state = 'scheduled'")
            marts.execute(sql)
        return run_cli(tmp_path, "status", "--check", check=False)

    return run_status


def test_demo_is_reported_complete_and_simulated(demo_home):
    output = " ".join(run_cli(demo_home, "status", "--check").stdout.split())
    assert "Games 300 simulated" in output
    assert "Last night complete" in output
    assert "xG default-1" in output


@pytest.mark.parametrize(
    ("update_sql", "expected_label"),
    [
        ("update mart_schedule set state = 'not loaded' where game_id = {}", "Not loaded"),
        ("update mart_schedule set state = 'scheduled' where game_id = {}", "Not loaded"),
        ("update dim_game set has_shifts = false where game_id = {}", "No shifts"),
    ],
)
def test_incomplete_latest_game_is_reported(
    demo_home, run_status_after, update_sql, expected_label
):
    last_game_id = query_scalar(demo_home, "select arg_max(game_id, game_date) from dim_game")
    result = run_status_after(update_sql.format(last_game_id))
    assert result.returncode == 1
    assert f"{expected_label} {last_game_id}" in " ".join(result.stdout.split())
    assert "rinkhouse fetch --season 20122013" in result.stdout


def test_old_game_without_shifts_does_not_fail_check(run_status_after):
    result = run_status_after("update dim_game set has_shifts = false where game_id = 2010020001")
    assert result.returncode == 0
    assert "2010020001" in result.stdout


def test_drift_is_reported(run_status_after):
    result = run_status_after(
        "update mart_model_drift set has_drifted = measure = 'miss_share', change_pct = 12"
    )
    assert "model learned: miss_share +12%." in result.stdout


def test_file_imported_after_build_is_reported(demo_home, tmp_path):
    home = tmp_path / "a [home]*"
    shutil.copytree(demo_home / "raw", home / "raw")
    shutil.copy(demo_home / "marts.duckdb", home)
    game = json.loads(max(demo_home.glob("league/*/play-by-play/*.json")).read_text())
    (tmp_path / "game.json").write_text(json.dumps(game | {"id": game["id"] + 500}))
    run_cli(home, "import", tmp_path / "game.json")
    output = run_cli(home, "status").stdout
    assert "1 imported or removed since the last whole build" in output
    assert "not complete: new files" in output


def test_unpublished_rollback_fails_check(demo_home, tmp_path):
    shutil.copytree(demo_home / "raw", tmp_path / "raw")
    shutil.copy(demo_home / "marts.duckdb", tmp_path)
    (tmp_path / "fits/promotion").mkdir(parents=True)
    promotion_log = duckdb.sql(
        "select 3 as entry, 'rolled_back' as verdict, 'earlier-1' as serving"
    )
    promotion_log.to_parquet(str(tmp_path / "fits/promotion/all.parquet"))
    result = run_cli(tmp_path, "status", "--check", check=False)
    assert result.returncode == 1
    assert "rollback switched the ledger to earlier-1, and default-1 is still" in result.stdout


def test_fault_counts_are_reported(corrupted_league):
    fault_count = query_scalar(
        corrupted_league / "home",
        "select count(*) from mart_data_quality where fault = 'no_shifts'",
    )
    output = run_cli(corrupted_league / "home", "status").stdout
    assert f"incomplete no_shifts {fault_count}" in " ".join(output.split())


def test_new_home_suggests_fetch(tmp_path):
    assert "rinkhouse fetch" in run_cli(tmp_path / "new", "status").stdout
    assert not (tmp_path / "new").exists()
