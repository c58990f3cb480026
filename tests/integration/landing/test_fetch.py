import gzip
import json
import socket
import sys
import time
from datetime import date
from email.utils import formatdate
from itertools import pairwise

import pytest

from rinkhouse.landing.nhl import http_client, ids
from support.harness import SHARED, needs_shared, run_cli
from support.landing.file_builders import (
    build_report_page,
    patch_json,
    read_raw_table,
)
from support.landing.server import (
    EMPTY_CHART,
    SEASON,
    FakeNhlServer,
    close_connection,
    filter_chart,
    get_chart_path,
    get_player_path,
    get_plays_path,
    get_report_path,
    make_response,
    wait_for_disconnect,
)

FIRST_GAME_ID, SECOND_GAME_ID = 2010020001, 2010020002


def run_fetch(home, *args, **options):
    return run_cli(home, "fetch", *(args or ("--season", SEASON)), **options)


def read_game_ids(home, table="game"):
    return {row["game_id"] for row in read_raw_table(home, table)}


def get_request_intervals(nhl_server):
    return [later - earlier for (earlier, _), (later, _) in pairwise(nhl_server.requests)]


def test_a_season_is_fetched_completely_within_the_rate_limit(new_home, nhl_server):
    nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [
        make_response(307, Location="/moved")
    ]
    nhl_server.files["/moved"] = nhl_server.files.pop(get_plays_path(FIRST_GAME_ID))
    run_fetch(new_home)
    assert (
        read_game_ids(new_home)
        == read_game_ids(new_home, "shift")
        == read_game_ids(new_home, "schedule")
        == {*nhl_server.games}
    )
    dressed_player_ids = {spot["player_id"] for spot in read_raw_table(new_home, "roster_spot")}
    assert dressed_player_ids <= {
        player["player_id"] for player in read_raw_table(new_home, "player")
    }
    assert min(get_request_intervals(nhl_server)) == 0.5
    assert not nhl_server.find_requests("htmlreports") + nhl_server.find_requests("/player/")


def test_a_second_fetch_requests_no_old_game_and_stores_nothing(new_home, nhl_server):
    run_fetch(new_home)
    before = sorted(new_home.glob("raw/*"))
    nhl_server.requests.clear()
    assert "Imported nothing new" in run_fetch(new_home).stdout
    assert not nhl_server.find_requests("gamecenter") + nhl_server.find_requests("shiftcharts")
    assert sorted(new_home.glob("raw/*")) == before


def test_only_finished_league_games_are_requested(new_home, nhl_server):
    nhl_server.games[FIRST_GAME_ID]["gameState"], nhl_server.games[SECOND_GAME_ID]["gameType"] = (
        "LIVE",
        1,
    )
    run_fetch(new_home)
    assert read_game_ids(new_home) == set(nhl_server.games) - {FIRST_GAME_ID, SECOND_GAME_ID}
    assert FIRST_GAME_ID in read_game_ids(new_home, "schedule")


def test_with_no_option_it_checks_this_seasons_recent_games_for_revisions(
    new_home, nhl_server, plays
):
    season = ids.get_season_for_date(date.today())
    game_id = ids.build_game_id(season, 2, 1)
    today = patch_json(plays, id=game_id, season=season, gameDate=str(date.today()))
    nhl_server.add_game(today, EMPTY_CHART)
    run_cli(new_home, "fetch")
    rows = json.loads(nhl_server.files[get_chart_path(FIRST_GAME_ID)])["data"]
    nhl_server.add_game(
        today,
        patch_json(EMPTY_CHART, simulated=True, data=[row | {"gameId": game_id} for row in rows]),
    )
    run_cli(new_home, "fetch")
    nhl_server.files[get_plays_path(game_id)] = patch_json(
        today, venue={"default": "Revised Arena"}
    )
    run_cli(new_home, "fetch")
    assert read_game_ids(new_home) == read_game_ids(new_home, "shift") == {game_id}
    assert [game["venue"] == "Revised Arena" for game in read_raw_table(new_home, "game")] == [
        False,
        True,
    ]


INCOMPLETE_CHART_FILTERS = {
    "empty": lambda row: False,
    "goal rows only": lambda row: row["typeCode"] == 505,
    "two periods": lambda row: row["period"] < 3,
    "no second period": lambda row: row["period"] != 2,
    "no last minutes": lambda row: (row["period"], row["startTime"]) < (3, "17:00"),
    "half of the players": lambda row: row["playerId"] % 2 == 0,
}


@pytest.mark.parametrize("case", INCOMPLETE_CHART_FILTERS)
def test_a_game_with_an_incomplete_chart_is_retried_until_its_reports_appear(
    new_home, nhl_server, case
):
    chart = nhl_server.files[get_chart_path(FIRST_GAME_ID)]
    nhl_server.files[get_chart_path(FIRST_GAME_ID)] = filter_chart(
        chart, INCOMPLETE_CHART_FILTERS[case]
    )
    assert f"without shifts: 1, from {FIRST_GAME_ID}" in run_fetch(new_home).stderr
    nhl_server.add_reports(FIRST_GAME_ID, chart)
    nhl_server.requests.clear()
    assert "without shifts" not in run_fetch(new_home).stderr
    assert {shift["is_home"] for shift in read_raw_table(new_home, "report_shift")} == {True, False}
    run_fetch(new_home)
    assert (
        len(nhl_server.find_requests("htmlreports")),
        nhl_server.find_requests("gamecenter"),
    ) == (2, [])


def test_incomplete_reports_are_requested_again(new_home, nhl_server):
    chart, nhl_server.files[get_chart_path(FIRST_GAME_ID)] = (
        nhl_server.files[get_chart_path(FIRST_GAME_ID)],
        EMPTY_CHART,
    )
    nhl_server.add_reports(
        FIRST_GAME_ID, filter_chart(chart, INCOMPLETE_CHART_FILTERS["two periods"])
    )
    for _ in range(2):
        assert f"without shifts: 1, from {FIRST_GAME_ID}" in run_fetch(new_home).stderr
    assert len(nhl_server.find_requests("htmlreports")) == 4


def test_a_player_whom_rosters_omit_is_requested_until_found(new_home, nhl_server):
    player_id = json.loads(nhl_server.files[get_plays_path(FIRST_GAME_ID)])["rosterSpots"][0][
        "playerId"
    ]
    nhl_server.remove_from_rosters(player_id)
    nhl_server.queued_responses[get_player_path(player_id)] = [make_response(404)]
    assert f"without handedness or birth date: 1, from {player_id}" in run_fetch(new_home).stderr
    assert "without handedness" not in run_fetch(new_home).stderr
    run_fetch(new_home)
    assert nhl_server.find_requests("/player/") == [get_player_path(player_id)] * 2


def test_an_empty_roster_requests_every_player_who_dressed(new_home, nhl_server):
    for path in [path for path in nhl_server.files if "/roster/" in path]:
        nhl_server.files[path] = b'{"forwards": [], "defensemen": [], "goalies": []}'
    run_fetch(new_home, "--game", FIRST_GAME_ID)
    expected = {
        get_player_path(spot["player_id"]) for spot in read_raw_table(new_home, "roster_spot")
    }
    assert set(nhl_server.find_requests("/player/")) == expected


SEASON_DATES = {
    "regularSeasonStartDate": "2010-10-07",
    "regularSeasonEndDate": "2010-11-26",
    "playoffEndDate": "2010-12-31",
}


@pytest.mark.parametrize("season_dates", [{}, SEASON_DATES], ids=["no dates", "dates"])
@pytest.mark.parametrize(
    ("day", "index"), [("2010-10-07", 0), ("2010-10-27", 2), ("2010-11-26", 5)]
)
def test_a_404_in_the_season_is_an_error_and_other_weeks_are_fetched(
    new_home, nhl_server, season_dates, day, index
):
    nhl_server.season_dates = season_dates
    nhl_server.queued_responses[f"/v1/schedule/{day}"] = [make_response(404)]
    result = run_fetch(new_home, check=False)
    assert result.returncode == 1
    assert f"/v1/schedule/{day} answered 404" in result.stderr
    assert read_game_ids(new_home) == set(nhl_server.games) - {FIRST_GAME_ID + index}
    run_fetch(new_home)
    assert read_game_ids(new_home) == set(nhl_server.games)


def test_a_404_outside_the_season_is_not_an_error(new_home, nhl_server):
    nhl_server.season_dates = SEASON_DATES
    for day in ("2010-09-01", "2010-12-03"):
        nhl_server.queued_responses[f"/v1/schedule/{day}"] = [make_response(404)]
    run_fetch(new_home)
    assert not any(nhl_server.queued_responses.values())
    assert read_game_ids(new_home) == set(nhl_server.games)


def test_each_429_waits_60_seconds_and_slows_later_requests(new_home, nhl_server):
    nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [make_response(429)]
    nhl_server.queued_responses[get_plays_path(SECOND_GAME_ID)] = [
        make_response(429, Retry_After="soon")
    ]
    run_fetch(new_home, "--game", FIRST_GAME_ID, "--game", SECOND_GAME_ID)
    assert get_request_intervals(nhl_server)[:6] == [60, 0.75, 0.75, 60, 1.125, 1.125]


@pytest.mark.parametrize("no_proxy", ["[::1]", "fd00::/8", "127.0.0.1,[::1],fd00::/8"])
def test_no_proxy_accepts_ipv6_entries(new_home, nhl_server, no_proxy):
    run_fetch(new_home, "--game", FIRST_GAME_ID, no_proxy=no_proxy)
    assert read_game_ids(new_home) == {FIRST_GAME_ID}


def test_a_proxy_is_used_unless_no_proxy_lists_the_host(new_home, nhl_server):
    with FakeNhlServer(time.time) as proxy:
        proxy.files = {nhl_server.url + path: body for path, body in nhl_server.files.items()}
        run_fetch(new_home, "--game", FIRST_GAME_ID, http_proxy=proxy.url, no_proxy="")
        assert not nhl_server.requests
        run_fetch(new_home, "--game", SECOND_GAME_ID, http_proxy=proxy.url)
        proxy.shutdown()
    assert proxy.find_requests("gamecenter") == [nhl_server.url + get_plays_path(FIRST_GAME_ID)]
    assert read_game_ids(new_home) == {FIRST_GAME_ID, SECOND_GAME_ID}


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("socks5://127.0.0.1:{port}", "ALL_PROXY is a SOCKS proxy"),
        ("ftp://user:secret@127.0.0.1:{port}", "not a valid proxy URL"),
        ("http://user:secret@127.0.0.1:port", "not a valid proxy URL"),
        ("http://127.0.0.1:99999", "not a valid proxy URL"),
        ("http://", "not a valid proxy URL"),
        ("http://user:secret@127.0.0.1:{port}", "through the proxy in ALL_PROXY"),
    ],
)
def test_an_unusable_proxy_gives_an_error_message(
    new_home, nhl_server, monkeypatch, address, message
):
    monkeypatch.setitem(sys.modules, "socksio", None)
    with socket.socket() as unlistened_socket:
        unlistened_socket.bind(("127.0.0.1", 0))
        proxy_url = address.format(port=unlistened_socket.getsockname()[1])
        result = run_fetch(
            new_home, "--game", FIRST_GAME_ID, check=False, all_proxy=proxy_url, no_proxy=""
        )
    assert result.returncode == 1
    assert message in result.stderr
    assert "secret" not in result.stderr


RETRYABLE_FAILURES = {
    "answered 500": make_response(500),
    "gave no complete response": make_response(body=b'{"id": 2', Content_Length=9000),
    "gave no complete response (Server disconnected": close_connection,
    "gave no complete response (timed out": wait_for_disconnect,
    "is truncated at byte 25": make_response(body=b'{"id": 2, "gameType": 2, '),
    "is a web page titled 'Oops'": make_response(body=b"<html><title>Oops</title></html>"),
    "is empty": make_response(),
    "is not a play-by-play": make_response(body=b"[]"),
    "is a time-on-ice report, not a play-by-play": make_response(body=build_report_page()),
}


@pytest.mark.parametrize("cause", RETRYABLE_FAILURES)
def test_a_failure_is_retried_with_backoff_then_reported_and_a_rerun_succeeds(
    new_home, nhl_server, monkeypatch, cause
):
    if RETRYABLE_FAILURES[cause] is wait_for_disconnect:
        monkeypatch.setattr(http_client, "READ_TIMEOUT_SECONDS", 0.5)
    nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [RETRYABLE_FAILURES[cause]] * 6
    result = run_fetch(new_home, "--game", FIRST_GAME_ID, "--game", SECOND_GAME_ID, check=False)
    assert result.returncode == 1
    assert f"{get_plays_path(FIRST_GAME_ID)} {cause}" in result.stderr
    assert get_request_intervals(nhl_server)[:4] == [0.5, 1, 2, 4]
    assert read_game_ids(new_home) == {SECOND_GAME_ID}
    run_fetch(new_home, "--game", FIRST_GAME_ID)
    assert (
        read_game_ids(new_home)
        == read_game_ids(new_home, "shift")
        == {FIRST_GAME_ID, SECOND_GAME_ID}
    )


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (make_response(404), "answered 404 Not Found"),
        (make_response(403), "answered 403 Forbidden"),
        (
            make_response(307, Location=get_plays_path(SECOND_GAME_ID)),
            f"is about game {SECOND_GAME_ID}",
        ),
        (
            make_response(307, Location=get_plays_path(FIRST_GAME_ID)),
            "has an invalid or looping redirect",
        ),
        (
            make_response(body=gzip.compress(bytes(65 << 20), 1), Content_Encoding="gzip"),
            "is larger than",
        ),
    ],
    ids=["404", "403", "wrong game", "loop", "huge"],
)
def test_one_failed_game_does_not_stop_the_season(new_home, nhl_server, response, cause):
    nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [response] * 9
    result = run_fetch(new_home, check=False)
    assert result.returncode == 1
    assert f"{get_plays_path(FIRST_GAME_ID)} {cause}" in result.stderr
    assert read_game_ids(new_home) == set(nhl_server.games) - {FIRST_GAME_ID}


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(new_home, nhl_server, as_date):
    retry_after = formatdate(time.time() + 120, usegmt=True) if as_date else 120
    nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [
        make_response(429, Retry_After=retry_after)
    ]
    run_fetch(new_home, "--game", FIRST_GAME_ID)
    assert 100 < get_request_intervals(nhl_server)[0] <= 120


def test_a_long_retry_after_stops_the_fetch_and_keeps_downloaded_games(new_home, nhl_server):
    nhl_server.queued_responses[get_plays_path(SECOND_GAME_ID)] = [
        make_response(429, Retry_After=3600)
    ]
    assert "Retry-After of 60 minutes" in run_fetch(new_home, check=False).stderr
    assert nhl_server.requests[-1][1] == get_plays_path(SECOND_GAME_ID)
    assert read_game_ids(new_home) == {FIRST_GAME_ID}


def test_consecutive_failures_stop_the_fetch(new_home, nhl_server):
    game_ids = range(FIRST_GAME_ID, FIRST_GAME_ID + 50)
    nhl_server.queued_responses |= {
        get_plays_path(game_id): [make_response(503)] * 9 for game_id in game_ids
    }
    result = run_fetch(new_home, *(f"--game={game_id}" for game_id in game_ids), check=False)
    assert "stopped early" in result.stderr
    assert len(set(nhl_server.find_requests("gamecenter"))) == http_client.MAX_CONSECUTIVE_FAILURES


def test_a_redirect_stays_on_the_configured_host(new_home, nhl_server):
    with FakeNhlServer(time.time) as other_server:
        nhl_server.queued_responses[get_plays_path(FIRST_GAME_ID)] = [
            make_response(307, Location=other_server.url + get_plays_path(FIRST_GAME_ID))
        ]
        run_fetch(new_home, "--game", FIRST_GAME_ID)
        other_server.shutdown()
    assert not other_server.requests
    assert read_game_ids(new_home) == {FIRST_GAME_ID}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--season", 2024), "like 20242025"),
        (("--game", 417), "like 2023020417"),
        (("--season", 20082009), "before 2009-10"),
        (("--game", 2008020001), "before 2009-10"),
        (("--season", 20122013), "lists no games"),
    ],
)
def test_an_invalid_season_or_game_is_reported(new_home, nhl_server, args, message):
    assert message in run_fetch(new_home, *args, check=False).stderr


def test_an_invalid_api_url_is_reported(new_home, nhl_server):
    result = run_fetch(
        new_home, check=False, RINKHOUSE_API_URL=nhl_server.url.removeprefix("http://")
    )
    assert "Give only a scheme and a host" in result.stderr


@needs_shared
def test_real_responses(new_home, nhl_server):
    loose_directory, html_directory = (
        SHARED / "nhl/samples/loose-files",
        SHARED / "nhl/samples/html-2023020001",
    )
    nhl_server.add_game((html_directory / "play_by_play.json").read_bytes(), EMPTY_CHART)
    nhl_server.files[get_report_path(2023020001, "H")] = (
        html_directory / "shifts_home.html"
    ).read_bytes()
    nhl_server.files[get_report_path(2023020001, "V")] = (
        html_directory / "shifts_away.html"
    ).read_bytes()
    nhl_server.add_game(
        *(file.read_bytes() for file in sorted(loose_directory.glob("[ps]*_2024021089.json")))
    )
    week = (loose_directory / "schedule_for_2025-03-20.json").read_bytes()
    nhl_server.queued_responses["/v1/schedule/2025-03-20"] = [make_response(body=week)]
    result = run_fetch(new_home, "--season", 20232024, "--season", 20242025, check=False)
    assert "53 files could not be imported" in result.stderr  # The week's other games.
    assert read_game_ids(new_home, "report_shift") == {2023020001}
    assert read_game_ids(new_home, "shift") == {2024021089}
