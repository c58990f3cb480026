"""A killed or out-of-space import loses no data, and a rerun completes it."""

import signal

import pytest

from support.harness import run_cli
from support.landing.file_builders import (
    patch_json,
    read_raw_snapshot,
    read_raw_table,
    write_files,
)
from support.landing.interruptions import (
    FULL_DISK_SCRIPT,
    KILL_SCRIPT,
    assert_rerun_completes,
    check_killed_import,
    check_killed_removal,
    run_import,
)


@pytest.mark.parametrize("free_bytes", [0, 20_000])
def test_a_full_disk_is_reported_and_a_rerun_completes(new_home, league, free_bytes):
    run_cli(new_home, "import", min(league.glob("play-by-play/*")))
    result = run_import(FULL_DISK_SCRIPT, new_home, league, free_bytes)
    assert result.returncode == 1
    assert "File too large" in result.stderr
    assert "Traceback" not in result.stderr
    assert len(read_raw_table(new_home, "file")) == 1
    assert_rerun_completes(new_home, league)


def test_a_corrupt_batch_is_reported_and_its_files_can_be_recovered(new_home, tmp_path, league):
    run_cli(new_home, "import", league)
    before = read_raw_snapshot(new_home)
    (index_path,) = new_home.glob("raw/*/file.parquet")
    index_path.write_bytes(index_path.read_bytes()[:100])
    assert f"{index_path} is damaged" in run_cli(new_home, "import", league, check=False).stderr
    run_cli(new_home, "import", index_path.parent.rename(tmp_path / "batch") / "files.tar.zst")
    assert read_raw_snapshot(new_home) == before


def test_a_killed_reimport_is_finished_by_a_rerun(new_home, tmp_path, plays):
    directory = write_files(tmp_path, {"a": plays, "b": patch_json(plays, venue="Elsewhere")})
    for name in "ab":
        run_cli(new_home, "import", directory / name)
    first, second = read_raw_snapshot(new_home)["game"]
    assert run_import(KILL_SCRIPT, new_home, directory / "a", 2).returncode == -signal.SIGKILL
    assert read_raw_snapshot(new_home)["game"] == [first, second]
    run_cli(new_home, "import", directory / "a")
    assert read_raw_snapshot(new_home)["game"] == [second, first]


@pytest.mark.parametrize("kill_index", [12])
def test_a_killed_import_is_completed_by_a_rerun(new_home, league, kill_index):
    check_killed_import(new_home, league, kill_index)


@pytest.mark.parametrize("kill_index", [3])
def test_a_killed_removal_is_atomic(new_home, league, kill_index):
    check_killed_removal(new_home, league, kill_index)
