"""Fixtures shared by the integration and slow tests of the hockey tables."""

import json
from pathlib import Path

import pytest

from rinkhouse.simulate import write_league
from support.core.faults import FAULTS, get_shots
from support.core.import_order import find_file_names
from support.harness import run_cli
from support.landing.versions import create_versions

VALID_GAME_COUNT = 7


def _corrupt_and_build(directory):
    write_league(directory / "league", 1, VALID_GAME_COUNT + len(FAULTS), seed=5)
    game_paths = sorted(directory.glob("league/*/play-by-play/*.json"))
    for path, (_, corrupt) in zip(game_paths[VALID_GAME_COUNT:], FAULTS, strict=True):
        paths = path, path.parents[1] / "shiftcharts" / path.name
        game, chart = (json.loads(json_path.read_bytes()) for json_path in paths)
        corrupt(game, chart)
        for json_path, document in zip(paths, (game, chart), strict=True):
            json_path.write_text(json.dumps(document))

    game = json.loads(game_paths[0].read_bytes())
    moved_id, voided_id = (shot["eventId"] for shot in get_shots(game)[:2])
    (directory / "corrections.csv").write_text(
        "game_id,event_id,field,value,reason\n"
        f"{game['id']},{moved_id},y,41,from the video\n"
        f"{game['id']},{moved_id},shot_type,between-legs,\n"
        f"{game['id']},{voided_id},event_type,void,after the whistle\n"
        f"{game['id']},99999,x,1,no such play\n"
    )
    # Add a game in the next season, so that models are trained on the corrupted games.
    next_season_fields = {"id": 2011020001, "season": 20112012, "gameDate": "2011-10-08"}
    (directory / "league" / "next_season_game.json").write_text(
        json.dumps(game | next_season_fields)
    )
    run_cli(directory / "home", "import", directory / "corrections.csv", directory / "league")
    run_cli(directory / "home", "build")


@pytest.fixture(scope="session")
def corrupted_league(build_once) -> Path:
    """Return a directory with simulated files in `league/` and the built home in `home/`.

    The first game has corrections. Each of the last `len(FAULTS)` games has one entry of FAULTS.
    """
    return build_once("corrupted_league", _corrupt_and_build)


@pytest.fixture(scope="module")
def file_versions(tmp_path_factory):
    """File contents by name: a league, and conflicting versions of the files of its first game."""
    league = tmp_path_factory.mktemp("order")
    write_league(league, seasons=2, games=4, seed=9)
    files = {
        path.relative_to(league).as_posix(): path.read_bytes()
        for path in sorted(league.glob("2*/**/*.json"))
    }
    plays, chart = (
        files[find_file_names(files, kind)[0]] for kind in ("play-by-play", "shiftcharts")
    )
    revised = json.loads(plays)
    revised["plays"].remove(get_shots(revised)[1])
    revised["gameDate"] = "2011-01-01"
    return files | create_versions(plays, chart) | {"game-d": json.dumps(revised).encode()}
