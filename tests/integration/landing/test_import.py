import bz2
import gzip
import hashlib
import json
import lzma
import os
import tarfile
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support.harness import SHARED, needs_shared, run_cli
from support.landing.file_builders import (
    build_report_page,
    build_tar,
    build_zip,
    patch_json,
    read_raw_snapshot,
    read_raw_table,
    write_files,
)
from support.landing.raw_schemas import NHL_SCHEMAS, get_duckdb_types, read_declared_columns


def format_json(data):
    return json.dumps(json.loads(data), indent=2, sort_keys=True, ensure_ascii=False)


TRANSFORMS = {
    "pretty": lambda data: format_json(data).encode(),
    "bom and crlf": lambda data: format_json(data).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda data: format_json(data).encode("utf-16"),
    "gz": gzip.compress,
    "gz twice": lambda data: gzip.compress(gzip.compress(data)),
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
    "zip in zip": lambda data: build_zip({"a": build_zip({"b/c.txt": data})}),
    "zip in tar.gz": lambda data: gzip.compress(
        build_tar({"a": build_zip({"b": gzip.compress(data)})})
    ),
}


def test_raw_rows_equal_the_json_values(new_home, tmp_path, plays, chart):
    run_cli(new_home, "import", write_files(tmp_path / "in", {"1": chart, "2": plays}))
    game, shifts = json.loads(plays), json.loads(chart)["data"]
    (game_header,) = read_raw_table(new_home, "game")
    assert (game_header["game_id"], str(game_header["game_date"])) == (game["id"], game["gameDate"])
    assert game_header["home_score"] == game["homeTeam"]["score"]
    assert [
        (event["event_id"], event["event_type"], event["x"])
        for event in read_raw_table(new_home, "event")
    ] == [
        (play["eventId"], play["typeDescKey"], play.get("details", {}).get("xCoord"))
        for play in game["plays"]
    ]
    assert [
        (shift["game_id"], shift["player_id"], shift["end_time"])
        for shift in read_raw_table(new_home, "shift")
    ] == [(game["id"], shift["playerId"], shift["endTime"]) for shift in shifts]


def test_stored_tables_have_their_declared_schemas(new_home, tmp_path, league):
    report_directory = write_files(tmp_path / "in", {"report": build_report_page()})
    run_cli(new_home, "import", league.parent, report_directory)
    declared_columns = read_declared_columns()
    for table in ("file", *NHL_SCHEMAS):
        (path,) = new_home.glob(f"raw/*/{table}.parquet")
        assert get_duckdb_types(pq.read_schema(path)) == declared_columns[table]


@pytest.mark.parametrize("transform", TRANSFORMS.values(), ids=TRANSFORMS)
def test_encoding_and_compression_do_not_change_the_rows(tmp_path, plays, transform):
    directory = write_files(tmp_path, {"plain": plays, "resaved.png": transform(plays)})
    for name in ("plain", "resaved.png"):
        run_cli(tmp_path / f"{name}-home", "import", directory / name)
    assert read_raw_snapshot(tmp_path / "plain-home") == read_raw_snapshot(
        tmp_path / "resaved.png-home"
    )


def test_a_reformatted_copy_is_deduplicated(new_home, tmp_path, plays):
    copies = {f"copies/{name}": transform(plays) for name, transform in TRANSFORMS.items()}
    directory = write_files(tmp_path, {"original": plays} | copies)
    run_cli(new_home, "import", directory / "original")
    before = sorted(new_home.glob("raw/*"))
    result = run_cli(new_home, "import", directory / "original", directory / "copies")
    assert f"Already in the home: {len(copies) + 1} files" in result.stdout
    assert sorted(new_home.glob("raw/*")) == before


def test_files_are_kept_as_received_and_can_be_imported_again(new_home, tmp_path, league):
    run_cli(new_home, "import", league)
    (archive_path,) = new_home.glob("raw/*/files.tar.zst")
    with tarfile.open(fileobj=pa.input_stream(archive_path), mode="r|") as archive:
        members = {member.name: archive.extractfile(member).read() for member in archive}
    originals = [path.read_bytes() for path in league.rglob("*.json")]
    assert members == {hashlib.sha256(data).hexdigest(): data for data in originals}
    run_cli(tmp_path / "second", "import", archive_path)
    assert read_raw_snapshot(tmp_path / "second") == read_raw_snapshot(new_home)


def test_irregular_values_are_coerced_or_set_to_null(new_home, tmp_path, plays):
    irregular_plays = [
        {"eventId": 1, "typeDescKey": "mascot-on-ice", "details": None, "timeInPeriod": None},
        {"eventId": "2", "situationCode": 651, "timeInPeriod": "late", "details": []},
        None,
        {"eventId": 3, "details": {"xCoord": 41.6, "yCoord": 10**30, "shotType": "lacrosse"}},
    ]
    run_cli(
        new_home,
        "import",
        write_files(tmp_path / "in", {"game": patch_json(plays, plays=irregular_plays)}),
    )
    first, second, third = read_raw_table(new_home, "event")
    assert (first["event_type"], first["time_in_period"]) == ("mascot-on-ice", None)
    assert (second["event_id"], second["situation_code"]) == (2, "0651")
    assert (third["x"], third["y"], third["shot_type"]) == (42, None, "lacrosse")


def test_a_chart_belongs_to_the_game_that_most_of_its_rows_name(new_home, tmp_path, chart):
    rows = json.loads(chart)["data"]
    game_id = rows[0]["gameId"]
    stray = rows[0] | {"gameId": game_id - 1}
    run_cli(
        new_home,
        "import",
        write_files(tmp_path / "in", {"c": patch_json(chart, data=[stray, *rows])}),
    )
    assert {shift["game_id"] for shift in read_raw_table(new_home, "shift")} == {game_id}
    assert read_raw_table(new_home, "shift")[0]["row_game_id"] == game_id - 1


def test_unused_responses_are_skipped_even_as_arguments(new_home, tmp_path, plays):
    box_score = {key: value for key, value in json.loads(plays).items() if key != "plays"}
    files = {
        "box": json.dumps(box_score).encode(),
        "teams": b'{"data": [{"id": 1, "franchiseId": 23, "triCode": "NJD"}], "total": 1}',
        "live": patch_json(plays, gameState="LIVE"),
        "future": patch_json(plays, gameState="FUT", plays=[]),
        "preseason": patch_json(plays, gameType=1),
        "tournament": patch_json(plays, gameType=19),
        "no shifts": b'{"data": [], "total": 0}',
    }
    result = run_cli(new_home, "import", *write_files(tmp_path / "in", files).iterdir())
    assert result.stdout.splitlines() == [
        "Imported nothing new.",
        "Skipped 7 files: empty shift chart 1, preseason or exhibition game 2, "
        "unfinished game 2, unused NHL response 2.",
    ]


UNRELATED_FILES = {
    "README.md": b"# My games",
    "notes.txt": b"[todo] get the playoffs",
    ".DS_Store": b"\0\0\0\1Bud1",
    ".gitkeep": b"",
    "__MACOSX/._2023020001.json": b"\0\5\26\7",
    "package.json": b'{"name": "scraper", "data": 3}',
    "index.html": b"<html><title>My games</title></html>",
    "pool.csv": b"name,points\nAl,3\n",
    "pool.xlsx": build_zip({"[Content_Types].xml": b"<Types/>"}),
}


@pytest.mark.parametrize("pack", [None, build_zip, build_tar])
def test_unrelated_files_among_games_are_counted(new_home, tmp_path, plays, pack):
    files = UNRELATED_FILES | {"game": plays}
    directory = write_files(tmp_path / "in", {"all": pack(files)} if pack else files)
    assert (
        f"unrelated file {len(UNRELATED_FILES)}." in run_cli(new_home, "import", directory).stdout
    )
    assert len(read_raw_table(new_home, "game")) == 1


@pytest.mark.parametrize("name", UNRELATED_FILES)
def test_an_unrelated_file_that_the_user_named_is_an_error(new_home, tmp_path, name):
    result = run_cli(new_home, "import", write_files(tmp_path, UNRELATED_FILES) / name, check=False)
    assert result.returncode == 1
    assert f"{name} is " in result.stderr


@pytest.mark.parametrize(
    ("corrupt", "cause"),
    [
        (lambda data: data[:2048], "is truncated at byte 2,048"),
        (lambda data: b"", "is empty"),
        (lambda data: b"<html><title>502 Bad Gateway</title>", "is a web page titled '502 Bad"),
        (lambda data: b'{"message": "Not found"}', "is a server's error message"),
        (lambda data: b"Too many requests", "is not a kind of file"),
        (lambda data: data.strip() + b"}", "is not valid JSON"),
        (lambda data: b"[" * 100_000, "is not valid JSON"),
        (
            lambda data: patch_json(data, gameDate="03/04/2024"),
            "has the date '03/04/2024', not one",
        ),
        (lambda data: patch_json(data, homeTeam=None), "is a play-by-play with no valid home_team"),
        (
            lambda data: patch_json(data, homeTeam=json.loads(data)["awayTeam"]),
            "is a play-by-play with the same team on both sides",
        ),
        (lambda data: patch_json(data, plays=7), "does not match the NHL's JSON schema"),
        (lambda data: patch_json(data, id=7), "has the invalid game id 7"),
        (lambda data: gzip.compress(data)[:-99], "is truncated or corrupt"),
    ],
)
def test_an_invalid_file_is_reported_and_the_others_are_imported(
    new_home, tmp_path, plays, corrupt, cause
):
    directory = write_files(
        tmp_path / "in", {"2023020417.json": corrupt(plays), "good.json": plays}
    )
    result = run_cli(new_home, "import", directory, check=False)
    assert result.returncode == 1
    assert f"2023020417.json {cause}" in result.stderr
    assert "rinkhouse fetch --game 2023020417" in result.stderr
    assert len(read_raw_table(new_home, "game")) == 1


def test_a_path_with_no_data_is_an_error(new_home, tmp_path):
    assert (
        "typo does not exist" in run_cli(new_home, "import", tmp_path / "typo", check=False).stderr
    )
    directory = write_files(tmp_path / "in", UNRELATED_FILES)
    assert "Found no data" in run_cli(new_home, "import", directory, check=False).stderr


def test_a_directory_may_contain_link_cycles_fifos_invalid_names_and_the_home(tmp_path, plays):
    directory = write_files(tmp_path, {os.fsdecode(b"\xff\x1b[2J"): plays})
    (directory / "loop").symlink_to(directory)
    (directory / "dangling").symlink_to("nowhere")
    os.mkfifo(directory / "pipe")
    run_cli(directory / "home", "import", directory)
    assert "Already in the home: 1 file." in run_cli(directory / "home", "import", directory).stdout
    assert read_raw_table(directory / "home", "file")[0]["name"].isprintable()


@pytest.mark.parametrize("order", [("real", "simulated"), ("simulated", "real")])
def test_simulated_and_real_games_never_share_a_home(new_home, tmp_path, plays, order):
    real = patch_json(plays, simulated=None, id=2023020001)
    directory = write_files(
        tmp_path, {"real": real, "simulated": plays, "report": build_report_page()}
    )
    first, second = (directory / name for name in order)
    assert "never share" in run_cli(new_home, "import", first, second, check=False).stderr
    run_cli(new_home, "import", first)
    result = run_cli(new_home, "import", directory / "report", second, check=False)
    assert result.returncode == 1
    assert f"{second} is {second.name}" in result.stderr
    assert len(read_raw_table(new_home, "file")) == 1


@needs_shared
def test_real_sample_files_are_imported(new_home):
    result = run_cli(new_home, "import", SHARED / "nhl/samples")
    assert (
        "play-by-play 6, roster 2, schedule 3, shift chart 5, time-on-ice report 4" in result.stdout
    )
    assert "Skipped 11 files: unused NHL response 11." in result.stdout
    assert all(game["game_date"] for game in read_raw_table(new_home, "schedule"))
    assert {player["shoots"] for player in read_raw_table(new_home, "player")} == {"L", "R"}
    players = {
        (shift["is_home"], shift["sweater_number"])
        for shift in read_raw_table(new_home, "report_shift")
        if shift["game_id"] == 2023020001
    }
    assert Counter(is_home for is_home, _ in players) == {True: 19, False: 19}
