"""The tables of one home after a sequence of fetches and imports."""

import json
from datetime import date
from types import SimpleNamespace

import pytest

from support.harness import query_frame, query_scalar, run_cli
from support.landing.file_builders import patch_json
from support.landing.server import (
    EMPTY_CHART,
    SEASON,
    filter_chart,
    get_chart_path,
    get_plays_path,
    serve_league,
)

pytestmark = pytest.mark.xdist_group("fetched")

TRUNCATED_LATER, REPORTED, REPORTS_TRUNCATED_LATER, REVISED, REVERTED, NEVER_COMPLETE = range(
    2010020001, 2010020007
)
DROPPED_FROM_LAST_WEEK, DROPPED_FROM_WEEK, DROPPED_FROM_CLUB = 2010030117, 2010030127, 2010030137
STILL_SCHEDULED, OF_ANOTHER_CLUB, AFTER_SWEEP = 2010030147, 2010030157, 2010030215


def make_scheduled_game(game_id, game_date, home_team="AAA", away_team="BBB"):
    return {
        "id": game_id,
        "season": SEASON,
        "gameType": 3,
        "gameDate": game_date,
        "gameState": "FUT",
        "homeTeam": {"abbrev": home_team},
        "awayTeam": {"abbrev": away_team},
    }


def truncate_chart(chart, period_count):
    return filter_chart(chart, lambda row: row["period"] <= period_count)


def fetch_versions(home, server):
    """Fetch the season, then later versions of charts and reports, one scenario per game."""
    charts = {game_id: server.files[get_chart_path(game_id)] for game_id in server.games}

    def fetch_game(game_id, chart):
        server.files[get_chart_path(game_id)] = chart
        run_cli(home, "fetch", "--game", game_id)

    for game_id, chart in (
        (REPORTED, truncate_chart(charts[REPORTED], 2)),
        (REPORTS_TRUNCATED_LATER, EMPTY_CHART),
    ):
        server.files[get_chart_path(game_id)] = chart
        server.add_reports(game_id, charts[game_id])
    server.files[get_chart_path(NEVER_COMPLETE)] = truncate_chart(charts[NEVER_COMPLETE], 2)
    server.games[DROPPED_FROM_LAST_WEEK] = make_scheduled_game(DROPPED_FROM_LAST_WEEK, "2011-01-20")
    run_cli(home, "fetch", "--season", SEASON)
    del server.games[DROPPED_FROM_LAST_WEEK]
    run_cli(home, "fetch", "--season", SEASON)

    fetch_game(TRUNCATED_LATER, truncate_chart(charts[TRUNCATED_LATER], 2))
    fetch_game(NEVER_COMPLETE, truncate_chart(charts[NEVER_COMPLETE], 1))
    server.add_reports(REPORTS_TRUNCATED_LATER, truncate_chart(charts[REPORTS_TRUNCATED_LATER], 2))
    fetch_game(REPORTS_TRUNCATED_LATER, EMPTY_CHART)
    original_plays = server.files[get_plays_path(REVERTED)]
    server.files[get_plays_path(REVERTED)] = patch_json(
        original_plays, venue={"default": "Wrong Arena"}
    )
    for game_id in (REVISED, REVERTED):
        rows = json.loads(charts[game_id])["data"]
        rows.remove(next(row for row in rows if row["typeCode"] == 517))
        fetch_game(game_id, patch_json(charts[game_id], data=rows))
    server.files[get_plays_path(REVERTED)] = original_plays
    fetch_game(REVERTED, charts[REVERTED])
    return charts


def import_schedules(home, directory, plays):
    games = [
        make_scheduled_game(DROPPED_FROM_WEEK, "2011-05-02"),
        make_scheduled_game(STILL_SCHEDULED, "2011-05-03"),
        make_scheduled_game(DROPPED_FROM_CLUB, "2011-05-04", "CCC", "DDD"),
        make_scheduled_game(OF_ANOTHER_CLUB, "2011-05-04", "EEE", "DDD"),
        make_scheduled_game(AFTER_SWEEP, "2011-05-05"),
    ]
    club_games = [
        make_scheduled_game(2010030131, "2011-04-20", "CCC", "DDD"),
        make_scheduled_game(2010030221, "2011-05-20", "FFF", "CCC"),
    ]
    documents = [
        {"gameWeek": [{"date": game["gameDate"], "games": [game]} for game in games]},
        {"gameWeek": [{"date": "2011-05-02", "games": []}]},
        {"currentSeason": SEASON, "games": club_games},
        *(
            json.loads(plays)
            | {"id": AFTER_SWEEP - offset, "gameType": 3, "gameDate": f"2011-04-2{5 - offset}"}
            for offset in range(1, 5)
        ),
    ]
    for index, document in enumerate(documents):
        (directory / f"{index}.json").write_text(json.dumps(document))
        run_cli(home, "import", directory / f"{index}.json")


@pytest.fixture(scope="module")
def fetched(league, tmp_path_factory):
    home = tmp_path_factory.mktemp("fetched")
    with pytest.MonkeyPatch.context() as monkeypatch, serve_league(league, monkeypatch) as server:
        games = [server.files[get_plays_path(game_id)] for game_id in server.games]
        regulation_plays = next(
            plays for plays in games if json.loads(plays)["gameOutcome"]["lastPeriodType"] == "REG"
        )
        shot = next(
            play for play in json.loads(games[0])["plays"] if play["typeDescKey"] == "shot-on-goal"
        )
        player = server.remove_from_rosters(shot["details"]["shootingPlayerId"])
        charts = fetch_versions(home, server)
    import_schedules(home, tmp_path_factory.mktemp("schedules"), regulation_plays)
    run_cli(home, "build", "--through", "features")
    return SimpleNamespace(home=home, charts=charts, player=player)


@pytest.mark.parametrize(
    ("game_id", "shift_source", "period_count", "removed_count"),
    [
        (TRUNCATED_LATER, "chart", 9, 0),
        (REPORTED, "report", 9, 0),
        (REPORTS_TRUNCATED_LATER, "report", 9, 0),
        (REVISED, "chart", 9, 1),
        (REVERTED, "chart", 9, 0),
        (NEVER_COMPLETE, "chart", 2, 0),
    ],
)
def test_the_latest_complete_version_is_selected(
    fetched, game_id, shift_source, period_count, removed_count
):
    rows = json.loads(truncate_chart(fetched.charts[game_id], period_count))["data"]
    sql = f"""
        select count(*) from intermediate.int_shift
        where game_id = {game_id} and shift_source = '{shift_source}'
    """
    expected_count = sum(row["typeCode"] == 517 for row in rows) - removed_count
    assert query_scalar(fetched.home, sql, "warehouse.duckdb") == expected_count


def test_reports_replace_a_truncated_chart(fetched):
    sql = f"select shift_source from dim_game where game_id = {REPORTED}"
    assert query_scalar(fetched.home, sql) == "report"


def test_fetching_an_earlier_version_of_a_game_restores_it(fetched):
    sql = f"select venue from dim_game where game_id = {REVERTED}"
    assert query_scalar(fetched.home, sql) != "Wrong Arena"


def test_a_dropped_game_leaves_the_schedule(fetched):
    scheduled = query_frame(
        fetched.home, "select game_id from mart_schedule where state = 'scheduled'"
    )
    assert set(scheduled.game_id) == {STILL_SCHEDULED, OF_ANOTHER_CLUB, 2010030131, 2010030221}


def test_the_player_endpoint_gives_handedness_and_birth_date(fetched):
    player = fetched.player
    [row] = query_frame(
        fetched.home, f"from dim_player where player_id = {player['id']}"
    ).itertuples()
    assert row.shoots == player["shootsCatches"]
    assert row.birth_date.date() == date.fromisoformat(player["birthDate"])
    sql = "select count(*) from intermediate.int_game_player where shoots is null"
    assert query_scalar(fetched.home, sql, "warehouse.duckdb") == 0
