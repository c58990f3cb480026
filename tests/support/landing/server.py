"""A fake of the NHL's three hosts, on loopback."""

import json
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import getproxies

from rinkhouse.landing.nhl import http_client, ids
from support.landing.file_builders import build_report_page, patch_json

EMPTY_CHART = b'{"data": [], "total": 0}'
SEASON = 20102011


def get_plays_path(game_id):
    return f"/v1/gamecenter/{game_id}/play-by-play"


def get_chart_path(game_id):
    return f"/stats/rest/en/shiftcharts?cayenneExp=gameId={game_id}"


def get_report_path(game_id, side):
    return f"/scores/htmlreports/{ids.get_season(game_id)}/T{side}{str(game_id)[4:]}.HTM"


def get_player_path(player_id):
    return f"/v1/player/{player_id}/landing"


def filter_chart(chart, predicate):
    document = json.loads(chart)
    return json.dumps(document | {"data": list(filter(predicate, document["data"]))}).encode()


def make_report(plays, chart, side):
    """Render the shifts of `side`, which is "Home" or "Away", as an HTML time-on-ice report."""
    game = json.loads(plays)
    sweater_numbers = {spot["playerId"]: spot["sweaterNumber"] for spot in game["rosterSpots"]}
    shifts = defaultdict(list)
    for row in json.loads(chart)["data"]:
        if row["typeCode"] == 517 and row["teamId"] == game[f"{side.lower()}Team"]["id"]:
            shift = (row["period"], row["startTime"], row["endTime"])
            shifts[sweater_numbers[row["playerId"]]].append(shift)
    label = f"Game {game['id'] % 10_000:04}"
    return build_report_page(side, label, date.fromisoformat(game["gameDate"]), shifts=shifts)


def make_response(status=200, body=b"", **headers):
    def send_response(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send_response


def close_connection(handler):
    pass


def wait_for_disconnect(handler):
    handler.rfile.read()  # Returns when the client closes the connection.


class RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.select_response(self.path)(self)

    def log_message(self, *_):
        pass


class FakeNhlServer(ThreadingHTTPServer):
    """Serves `files` by path, and a schedule of `games`.

    The handlers in `queued_responses[path]` take precedence, and each is used once.
    """

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), RequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.clock = clock
        self.files, self.games, self.queued_responses = {}, {}, defaultdict(list)
        self.requests = []
        self.season_dates = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add_game(self, plays, chart):
        game = json.loads(plays)
        self.games[game["id"]] = {
            key: value for key, value in game.items() if not isinstance(value, list)
        }
        self.files |= {get_plays_path(game["id"]): plays, get_chart_path(game["id"]): chart}

    def add_reports(self, game_id, chart):
        for letter, side in (("H", "Home"), ("V", "Away")):
            report = make_report(self.files[get_plays_path(game_id)], chart, side)
            self.files[get_report_path(game_id, letter)] = report

    def remove_from_rosters(self, player_id):
        """Move a player from the rosters to the player endpoint, and return the roster entry."""
        for path in [path for path in self.files if "/roster/" in path]:
            roster = json.loads(self.files[path])
            for group in ("forwards", "defensemen", "goalies"):
                for entry in [entry for entry in roster[group] if entry["id"] == player_id]:
                    roster[group].remove(entry)
                    player = entry
            self.files[path] = json.dumps(roster).encode()
        shared_keys = ("firstName", "lastName", "shootsCatches", "birthDate")
        landing = {"playerId": player_id, "position": player["positionCode"]}
        landing |= {key: player[key] for key in shared_keys}
        self.files[get_player_path(player_id)] = json.dumps(landing).encode()
        return player

    def find_requests(self, substring):
        return [path for _, path in self.requests if substring in path]

    def select_response(self, path):
        self.requests.append((self.clock(), path))
        if self.queued_responses[path]:
            return self.queued_responses[path].pop(0)
        if path.startswith("/v1/schedule/"):
            return make_response(body=self.build_schedule_page(date.fromisoformat(path[-10:])))
        return make_response(body=self.files[path]) if path in self.files else make_response(404)

    def build_schedule_page(self, start):
        days = [str(start + timedelta(index)) for index in range(7)]
        later_dates = [
            game["gameDate"] for game in self.games.values() if game["gameDate"] > days[-1]
        ]
        page = {
            "gameWeek": [
                {
                    "date": day,
                    "games": [game for game in self.games.values() if game["gameDate"] == day],
                }
                for day in days
            ],
            # Real pages have irrelevant fields that change between requests.
            "oddsPartners": len(self.requests),
        } | self.season_dates
        return json.dumps(
            page | ({"nextStartDate": min(later_dates)} if later_dates else {})
        ).encode()


class FakeClock:
    """Replaces the `time` module. Only `sleep` advances it, and `sleep` returns immediately."""

    now = 0.0
    time = staticmethod(time.time)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@contextmanager
def serve_league(league, monkeypatch):
    """Serve the games of `league`, played ten days apart, and point `fetch` at the server."""
    monkeypatch.setattr(http_client, "time", clock := FakeClock())
    for key in getproxies():
        monkeypatch.delenv(f"{key}_proxy", raising=False)
        monkeypatch.delenv(f"{key.upper()}_PROXY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with FakeNhlServer(clock.monotonic) as server:
        monkeypatch.setenv("RINKHOUSE_API_URL", server.url)
        for index, plays in enumerate(sorted(league.glob("play-by-play/*"))):
            redated_plays = patch_json(
                plays.read_bytes(), gameDate=str(date(2010, 10, 7) + timedelta(10 * index))
            )
            server.add_game(redated_plays, (league / "shiftcharts" / plays.name).read_bytes())
        for roster in league.glob("roster/*"):
            server.files[f"/v1/roster/{roster.stem}/{SEASON}"] = roster.read_bytes()
        yield server
        server.shutdown()
