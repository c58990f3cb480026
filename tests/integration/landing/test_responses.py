"""A file with several responses gives the same rows as the responses saved separately."""

import gzip
import json

import pytest

from rinkhouse.landing.nhl.responses import read_responses
from support.harness import SHARED, needs_shared, run_cli
from support.landing.file_builders import read_raw_snapshot, read_raw_table, write_files


def to_json_lines(values):
    return "\r\n".join(map(json.dumps, values)) + "\r\n\r\n"


def get_rows(charts):
    return [row for chart in charts for row in chart["data"]]


def build_bundles(games, charts):
    return [
        {"pbp": game, "shifts": chart["data"], "box": {"homeTeam": game["homeTeam"]}, "n": 1}
        for game, chart in zip(games, charts, strict=True)
    ]


LAYOUTS = {
    "array": lambda games, charts: json.dumps(games + charts, indent=1),
    "lines": lambda games, charts: to_json_lines(games + charts),
    "array of bundles": lambda games, charts: json.dumps(build_bundles(games, charts)),
    "lines of bundles": lambda games, charts: to_json_lines(build_bundles(games, charts)),
    "keyed by game": lambda games, charts: json.dumps(
        {"games": {game["id"]: game for game in games}, "charts": charts}
    ),
    "joined chart": lambda games, charts: json.dumps({"data": get_rows(charts), "pbp": games}),
    "shifts inside plays": lambda games, charts: json.dumps(
        [game | {"shifts": chart} for game, chart in zip(games, charts, strict=True)]
    ),
}


@pytest.fixture
def games(league):
    return [json.loads(path.read_bytes()) for path in sorted(league.glob("play*/*"))[:2]]


@pytest.fixture
def charts(league):
    return [json.loads(path.read_bytes()) for path in sorted(league.glob("shift*/*"))[:2]]


def import_separately(tmp_path, responses):
    files = {str(index): json.dumps(response).encode() for index, response in enumerate(responses)}
    run_cli(tmp_path / "expected", "import", write_files(tmp_path / "separate", files))
    return read_raw_snapshot(tmp_path / "expected")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_response_is_imported(new_home, tmp_path, games, charts, layout, encoding):
    path = (
        write_files(tmp_path, {"all.json": LAYOUTS[layout](games, charts).encode(encoding)})
        / "all.json"
    )
    assert "4 files: play-by-play 2, shift chart 2." in run_cli(new_home, "import", path).stdout
    assert read_raw_snapshot(new_home) == import_separately(tmp_path, games + charts)
    assert "Imported nothing new" in run_cli(new_home, "import", path).stdout
    assert "Removed 4 files" in run_cli(new_home, "files", "remove", path).stdout


@pytest.mark.parametrize(
    "serialize", [json.dumps, to_json_lines, lambda rows: json.dumps({"data": rows, "total": 1})]
)
def test_shift_rows_are_grouped_by_game(new_home, tmp_path, charts, serialize):
    data = serialize(get_rows(charts)).encode()
    run_cli(new_home, "import", write_files(tmp_path / "in", {"shifts": data}))
    assert read_raw_snapshot(new_home) == import_separately(tmp_path, charts)


def test_rosters_and_schedules_are_split_too(new_home, tmp_path, league):
    paths = [*sorted(league.glob("roster/*"))[:2], *league.glob("sch*.json")]
    data = json.dumps([json.loads(path.read_bytes()) for path in paths]).encode()
    result = run_cli(new_home, "import", write_files(tmp_path / "in", {"all": data}))
    assert "3 files: roster 2, schedule 1." in result.stdout


def test_player_responses_are_split_but_statistics_rows_are_not(new_home, tmp_path):
    rows = [
        {"playerId": player_id, "lastName": "Lee", "shootsCatches": "L"} for player_id in (1, 2)
    ]
    players = [row | {"lastName": {"default": "Lee"}} for row in rows]
    files = {"players": players, "statistics": {"data": rows, "total": 2}}
    directory = write_files(
        tmp_path / "in", {name: json.dumps(document).encode() for name, document in files.items()}
    )
    assert run_cli(new_home, "import", directory).stdout.splitlines() == [
        "Imported 2 files: player 2.",
        "Skipped 1 file: unused NHL response 1.",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"id": 2023020417, "plays": [', "is truncated"), ('{"error": 502}', "is a server's error")],
)
def test_an_invalid_line_is_reported_and_the_others_are_imported(
    new_home, tmp_path, games, line, cause
):
    data = "\n".join([json.dumps(games[0]), line, json.dumps(games[1])]).encode()
    result = run_cli(
        new_home, "import", write_files(tmp_path / "in", {"games.jsonl": data}), check=False
    )
    assert result.returncode == 1
    assert f"games.jsonl#/line 2 {cause}" in result.stderr
    assert len(read_raw_table(new_home, "game")) == 2


def test_a_single_response_is_stored_as_received(plays, chart):
    for data in (plays, chart):
        (response,) = read_responses(data)
        assert (response.data, response.location) == (data, "")


@needs_shared
def test_real_bundles(new_home):
    paths = sorted(SHARED.glob("nhl/responses/*.json.gz"))
    run_cli(new_home, "import", *paths)
    bundles = [json.loads(gzip.decompress(path.read_bytes())) for path in paths]
    assert (
        len(read_raw_table(new_home, "event"))
        == sum(len(bundle["pbp"]["plays"]) for bundle in bundles)
        > 0
    )
    assert (
        len(read_raw_table(new_home, "shift"))
        == sum(len(bundle["shifts"]) for bundle in bundles)
        > 0
    )
