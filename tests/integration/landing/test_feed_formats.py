"""Responses that `import` rejects for their age, and the player endpoint."""

import json
from datetime import date

import pytest

from support.harness import SHARED, needs_shared, run_cli
from support.landing.file_builders import build_report_page, patch_json, read_raw_table, write_files

UNSUPPORTED = "seasons before 2009-10 are not supported"


def import_document(home, directory, data):
    (directory / "saved.json").write_bytes(data)
    return run_cli(home, "import", directory / "saved.json", check=False)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"gamePk": 2016020345, "liveData": {}}, "`rinkhouse fetch --game 2016020345`"),
        ({"allPlays": [], "currentPlay": {}}, "`rinkhouse fetch --game ID`"),
        ({"gamePk": 2005020001, "liveData": {}}, UNSUPPORTED),
        ({"gameWeek": [{"games": [{"id": 2008020001, "season": 20082009}]}]}, UNSUPPORTED),
        (
            {"data": [{"gameId": 2008020001, "playerId": 1, "startTime": "00:00"}], "total": 1},
            UNSUPPORTED,
        ),
    ],
    ids=["retired feed", "retired plays", "retired and early", "early schedule", "early chart"],
)
def test_an_unsupported_response_is_rejected_with_the_reason(new_home, tmp_path, document, message):
    result = import_document(new_home, tmp_path, json.dumps(document).encode())
    assert result.returncode == 1
    assert message in result.stderr


def test_the_first_supported_season_is_2009_10(new_home, tmp_path, plays):
    rejected = import_document(
        new_home, tmp_path, patch_json(plays, id=2008020001, season=20082009)
    )
    assert rejected.returncode == 1
    assert UNSUPPORTED in rejected.stderr
    import_document(new_home, tmp_path, patch_json(plays, id=2009020001, season=20092010))
    assert [game["game_id"] for game in read_raw_table(new_home, "game")] == [2009020001]


def test_a_report_from_before_2009_10_is_rejected(new_home, tmp_path):
    result = import_document(new_home, tmp_path, build_report_page(day=date(2009, 1, 12)))
    assert result.returncode == 1
    assert f"is from season 20082009, and {UNSUPPORTED}" in result.stderr
    import_document(new_home, tmp_path, build_report_page(day=date(2009, 10, 12)))
    assert {row["game_id"] for row in read_raw_table(new_home, "report_shift")} == {2009020007}


def test_the_retry_hint_omits_unsupported_seasons(new_home, tmp_path):
    directory = write_files(tmp_path / "in", {"2008020001.json": b""})
    assert "fetch --game" not in run_cli(new_home, "import", directory, check=False).stderr
    write_files(directory, {"2009020001.json": b""})
    result = run_cli(new_home, "import", directory, check=False)
    assert result.stderr.endswith("rinkhouse fetch --game 2009020001\n")


@pytest.mark.parametrize(
    ("command", "terms"),
    [
        ("import", ["players", ".xlsx", "incomplete shifts"]),
        ("fetch", ["players", "incomplete shifts"]),
    ],
)
def test_help_names_the_supported_inputs(new_home, command, terms):
    help_text = " ".join(run_cli(new_home, command, "--help").stdout.split())
    assert [term for term in terms if term not in help_text] == []


@needs_shared
def test_a_real_player_response_is_imported(new_home):
    run_cli(new_home, "import", SHARED / "nhl/responses/player_mcdavid_landing.json")
    [player] = read_raw_table(new_home, "player")
    assert (player["player_id"], player["position"]) == (8478402, "C")
    assert (player["shoots"], player["birth_date"]) == ("L", date(1997, 1, 13))
