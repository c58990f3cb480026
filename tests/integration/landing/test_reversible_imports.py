"""A named file takes effect again, a rerun changes nothing, and any import can be removed."""

import hashlib
import json
import os
import shutil
from contextlib import closing
from datetime import datetime

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rinkhouse.core.home import Home
from rinkhouse.landing import format_detection, importer
from rinkhouse.landing.batches import get_utc_now
from rinkhouse.landing.nhl.inventory import Inventory
from rinkhouse.landing.raw_store import RawFile, RawStore
from rinkhouse.pipeline.status import count_changed_files
from rinkhouse.warehouse.build_state import compute_source_fingerprints
from support.harness import run_cli
from support.landing.command_sequences import (
    KINDS,
    check_command_sequences,
    get_effective_rows,
    list_raw_paths,
)
from support.landing.file_builders import build_zip, read_raw_table, write_files
from support.landing.versions import get_file_id, save_in_order


def get_venue(home):
    return read_raw_table(home, "game")[-1]["venue"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_takes_effect_again_and_can_be_removed(new_home, tmp_path, versions, kind):
    first, second = save_in_order(tmp_path, versions, [f"{kind}-a", f"{kind}-b"])
    run_cli(new_home, "import", first)
    first_rows = get_effective_rows(new_home)
    run_cli(new_home, "import", second)
    second_rows = get_effective_rows(new_home)
    assert not first_rows.items() <= second_rows.items()

    assert "Imported again 1 file" in run_cli(new_home, "import", first).stdout
    assert first_rows.items() <= get_effective_rows(new_home).items()
    before = list_raw_paths(new_home)
    assert "Imported nothing new" in run_cli(new_home, "import", first).stdout
    assert list_raw_paths(new_home) == before

    run_cli(new_home, "files", "remove", get_file_id(second.read_bytes()))
    assert get_effective_rows(new_home) == first_rows
    run_cli(new_home, "files", "remove", first)
    assert get_effective_rows(new_home) == {}
    assert "Imported 1 file" in run_cli(new_home, "import", first).stdout
    assert get_effective_rows(new_home) == first_rows


@pytest.mark.parametrize("kind", KINDS)
def test_the_newest_file_of_a_command_wins(new_home, tmp_path, versions, kind):
    older, newer = save_in_order(tmp_path / "in", versions, [f"{kind}-b", f"{kind}-a"])
    result = run_cli(new_home, "import", tmp_path / "in")
    assert f"Conflict: {newer} and {older} differ for " in result.stdout
    assert "The first is newer and takes precedence" in result.stdout
    assert [file["name"] for file in read_raw_table(new_home, "file")] == [str(older), str(newer)]
    before = list_raw_paths(new_home)
    for paths in ([tmp_path / "in"], [newer, older]):
        assert "Imported nothing new" in run_cli(new_home, "import", *paths).stdout
    assert list_raw_paths(new_home) == before


def test_rescanning_a_directory_restores_only_modified_files(new_home, tmp_path, versions):
    (scanned,) = save_in_order(tmp_path / "in", versions, ["game-a"])
    run_cli(new_home, "import", scanned.parent)
    run_cli(new_home, "import", *save_in_order(tmp_path, versions, ["game-b"]))
    assert f"restore it:\n  {scanned}\n" in run_cli(new_home, "import", scanned.parent).stdout
    assert get_venue(new_home) == "Arena b"
    scanned.touch()
    run_cli(new_home, "import", scanned.parent)
    assert get_venue(new_home) == "Arena a"


def test_a_path_that_is_overwritten_with_an_old_version_takes_effect(new_home, tmp_path, versions):
    for name in ("game-a", "game-b", "game-a"):
        directory = write_files(tmp_path / "in", {"game.json": versions[name]})
        os.utime(directory / "game.json", (1e9, 1e9))
        run_cli(new_home, "import", directory)
    assert get_venue(new_home) == "Arena a"
    ambiguous = run_cli(new_home, "files", "remove", directory / "game.json", check=False)
    assert "matches 2 files" in ambiguous.stderr


def test_a_named_archive_takes_effect_again_and_can_be_removed(new_home, tmp_path, versions):
    members = {name: versions[name] for name in ("game-a", "chart-a")}
    write_files(tmp_path, {"a.zip": build_zip(members), "b": versions["game-b"]})
    for name in ("a.zip", "b", "a.zip"):
        run_cli(new_home, "import", tmp_path / name)
    assert get_venue(new_home) == "Arena a"
    assert "Removed 2 files" in run_cli(new_home, "files", "remove", tmp_path / "a.zip").stdout
    assert get_venue(new_home) == "Arena b"


@pytest.mark.parametrize("archive_format", ["zip", "gztar"])
def test_the_newest_member_of_an_archive_wins(new_home, tmp_path, versions, archive_format):
    for day, path in enumerate(save_in_order(tmp_path / "in", versions, ["game-b", "game-a"])):
        os.utime(path, (1e9 + day * 86_400,) * 2)
    archive = shutil.make_archive(tmp_path / "games", archive_format, tmp_path / "in")
    assert "The first is newer" in run_cli(new_home, "import", archive).stdout
    assert get_venue(new_home) == "Arena a"


def test_a_fetched_response_takes_effect_again(new_home, versions):
    home = Home(new_home)

    def store_responses(*names):
        summary = importer.ImportSummary()
        with home.acquire_write_lock(), closing(RawStore(home)) as store:
            for name in names:
                data = versions[name]
                raw_file = RawFile.from_parsed(
                    name, data, hashlib.sha256(data).hexdigest(), format_detection.parse_file(data)
                )
                importer.store_if_new(store, summary, raw_file)
        return [file.name for file in summary.resolution.restored]

    responses = ("game-a", "roster-a", "roster-b")
    assert store_responses(*responses) == store_responses("game-b") == []
    assert store_responses(*responses) == ["game-a"]
    assert store_responses(*responses) == []
    assert get_venue(new_home) == "Arena a"
    run_cli(new_home, "files", "remove", "game-a", "game-b")
    assert not Inventory.from_home(home, [json.loads(versions["game-a"])["season"]]).game_ids


def test_files_list_shows_contents_and_newer_versions(new_home, tmp_path, versions):
    names = ["game-a", "game-b", "correction-a"]
    run_cli(new_home, "import", *save_in_order(tmp_path, versions, names))
    header, older, newer, corrections = run_cli(new_home, "files", "list").stdout.splitlines()
    older_id, newer_id = (get_file_id(versions[name]) for name in names[:2])
    game_id = str(json.loads(versions["game-a"])["id"])
    assert header.split() == ["id", "kind", "content", "imported_utc", "newer_version", "name"]
    assert older.split()[:4] == [older_id, "play-by-play", "game_id", game_id]
    assert newer_id in older
    assert older_id not in newer
    assert "rows: 2" in corrections
    assert len(run_cli(new_home, "files", "list", "correction-a").stdout.splitlines()) == 2


def test_an_unknown_id_removes_nothing_and_a_rerun_succeeds(new_home, tmp_path, versions):
    run_cli(new_home, "import", *save_in_order(tmp_path, versions, ["game-a"]))
    file_id = get_file_id(versions["game-a"])
    for unknown in ("0123456789ab", "", "/", file_id[:2]):
        result = run_cli(new_home, "files", "remove", file_id, unknown, check=False)
        assert result.returncode == 1
        assert f"No imported file has the id or name {unknown}." in result.stderr
    assert "Removed 1 file" in run_cli(new_home, "files", "remove", file_id).stdout
    assert "already removed" in run_cli(new_home, "files", "remove", file_id).stdout
    assert Home(new_home).is_simulated is None


def test_a_removal_changes_only_the_affected_sources(new_home, tmp_path, versions):
    run_cli(new_home, "import", *save_in_order(tmp_path, versions, ["game-a", "correction-a"]))
    home, built_at = Home(new_home), get_utc_now()
    before = compute_source_fingerprints(home)
    assert count_changed_files(home, duckdb.connect(), built_at) == 0
    run_cli(new_home, "files", "remove", tmp_path / "correction-a")
    changed = {source for source, _ in compute_source_fingerprints(home).items() - before.items()}
    assert changed == {"raw.correction", "raw.file", "raw.withdrawal"}
    assert count_changed_files(home, duckdb.connect(), built_at) == 1


def test_a_format_1_home_keeps_its_format_until_a_removal(new_home, versions):
    sha256 = hashlib.sha256(versions["correction-a"]).hexdigest()
    batch = (
        write_files(new_home, {"raw/home.json": b'{"format": 1}', "raw/7/files.tar.zst": b""})
        / "raw/7"
    )
    file_row = {"revision": 7, "sha256": sha256, "rows_sha256": "0", "kind": "correction"}
    file_row |= {"name": "old.csv", "imported_at": datetime(2026, 1, 1)}
    correction_row = {"revision": 7, "game_id": 1, "event_id": 1, "field": "x", "value": "3"}
    pq.write_table(pa.Table.from_pylist([file_row]), batch / "file.parquet")
    pq.write_table(pa.Table.from_pylist([correction_row]), batch / "correction.parquet")
    assert sha256[:12] in run_cli(new_home, "files", "list").stdout
    for name in ("game-a", "game-b", "game-a"):
        run_cli(new_home, "import", *save_in_order(new_home.parent, versions, [name]))
    assert json.loads((new_home / "raw/home.json").read_bytes())["format"] == 1
    run_cli(new_home, "files", "remove", sha256[:12])
    assert read_raw_table(new_home, "correction") == []
    assert json.loads((new_home / "raw/home.json").read_bytes())["format"] == 2


def test_importing_a_parent_directory_skips_every_home(tmp_path, versions):
    home, other_home = tmp_path / "data", tmp_path / "demo"
    run_cli(other_home, "import", *save_in_order(other_home / "league", versions, ["game-c"]))
    write_files(
        tmp_path, {"game": versions["game-a"], "data/export/injuries": versions["injury-a"]}
    )
    assert run_cli(home, "import", tmp_path).stdout == "Imported 1 file: play-by-play 1.\n"
    assert "outside the home" in run_cli(home, "import", home, check=False).stderr


def test_any_sequence_equals_importing_the_remaining_files(tmp_path, versions):
    check_command_sequences(tmp_path, versions, example_count=10)
