"""Downloading the schedule, finished games, shifts and players that a home does not have."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import quote

import pyarrow as pa

from rinkhouse.core.console import print_message, show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.landing import format_detection, importer
from rinkhouse.landing.importer import ImportSummary
from rinkhouse.landing.json_schema import insert_constant_column
from rinkhouse.landing.nhl import ids, json_parser, toi_report_parser
from rinkhouse.landing.nhl.http_client import (
    NotFoundError,
    RetryingClient,
    ServerUnavailableError,
    get_api_url_override,
)
from rinkhouse.landing.nhl.inventory import Inventory, get_known_player_ids
from rinkhouse.landing.nhl.schedule_pager import GameRow, SchedulePager
from rinkhouse.landing.nhl.shift_coverage import find_games_with_complete_shifts
from rinkhouse.landing.parse_result import ParsedFile, ParseError, SkipFile
from rinkhouse.landing.raw_store import RawFile, RawStore

WEB_API_URL = "https://api-web.nhle.com/v1"
SCHEDULE_URL = WEB_API_URL + "/schedule/{}"
SHIFT_CHART_URL = "https://api.nhle.com/stats/rest/en/shiftcharts"
HTML_REPORT_URL = "https://www.nhl.com/scores/htmlreports"

REVISION_WINDOW = timedelta(days=7)
"""Games played this long before the last import are downloaded again, to pick up revisions."""


@dataclass(frozen=True)
class FetchResult:
    summary: ImportSummary
    game_ids_without_shifts: list[int]
    unknown_player_ids: set[int]
    """The dressed players who still lack a handedness or a birth date."""


def fetch_games(home: Home, seasons: Sequence[int], game_ids: Sequence[int]) -> FetchResult:
    """Fetch `seasons` and `game_ids` into `home`. If both are empty, fetch the current season."""
    _validate_ids(seasons, game_ids)
    if not seasons and not game_ids:
        seasons = [ids.get_season_for_date(date.today())]
    api_url = get_api_url_override()
    if home.is_simulated and api_url is None:
        raise RinkhouseError(
            f"{home.root} holds simulated games, which never share a home with real ones. "
            "Set RINKHOUSE_HOME to another directory."
        )
    with (
        home.acquire_write_lock(),
        closing(RawStore(home)) as store,
        closing(RetryingClient(api_url)) as client,
    ):
        season_ids = {*seasons, *map(ids.get_season, game_ids)}
        fetcher = _Fetcher(store, client, Inventory.from_home(home, season_ids))
        try:
            for season in sorted(set(seasons)):
                fetcher.fetch_season(season)
            for game_id in sorted(set(game_ids)):
                fetcher.fetch_game(game_id)
            fetcher.fetch_rosters()
            fetcher.fetch_players()
        except ServerUnavailableError as error:
            fetcher.summary.errors.append(("The server", f"{error}, so the fetch stopped early"))
    return FetchResult(fetcher.summary, fetcher.game_ids_without_shifts, fetcher.unknown_player_ids)


def _validate_ids(seasons: Sequence[int], game_ids: Sequence[int]) -> None:
    for season in seasons:
        if not ids.is_season(season):
            raise RinkhouseError(f"{season} is not a season. Write both its years, like 20242025.")
        if season < ids.FIRST_SEASON:
            raise RinkhouseError(f"Cannot fetch season {season}: {ids.UNSUPPORTED_SEASON_REASON}.")
    for game_id in game_ids:
        if not ids.is_game_id(game_id):
            raise RinkhouseError(
                f"{game_id} is not a game id. Expected ten digits, like 2023020417."
            )
        if ids.get_season(game_id) < ids.FIRST_SEASON:
            raise RinkhouseError(f"Cannot fetch game {game_id}: {ids.UNSUPPORTED_SEASON_REASON}.")


class _Fetcher:
    """The state of one `fetch` command."""

    def __init__(self, store: RawStore, client: RetryingClient, inventory: Inventory) -> None:
        self.summary = ImportSummary()
        self.game_ids_without_shifts: list[int] = []
        self.unknown_player_ids: set[int] = set()
        self._store, self._client, self._inventory = store, client, inventory
        self._season_teams: set[tuple[int, str]] = set()
        self._dressed_player_ids: set[int] = set()
        self._known_player_ids = set(inventory.known_player_ids)
        self._start_time = self._last_flush_time = time.monotonic()

    def fetch_season(self, season: int) -> None:
        finished_games = [
            game
            for game in self._fetch_schedule(season)
            if game["game_type"] in ids.LEAGUE_GAME_TYPES
            and game["game_state"] in ids.FINISHED_STATES
        ]
        self._dressed_player_ids.update(
            player_id
            for dressed_season, player_id in self._inventory.dressed_players
            if dressed_season == season
        )
        # The window starts from the last import, to cover revisions made since that run.
        revision_cutoff = (
            self._inventory.last_import_dates.get(season, date.today()) - REVISION_WINDOW
        )
        pending_games: dict[int, bool] = {}
        for game in finished_games:
            self._register_teams(game)
            is_recent = (game["game_date"] or revision_cutoff) >= revision_cutoff
            needs_plays = is_recent or game["game_id"] not in self._inventory.game_ids
            if needs_plays or game["game_id"] not in self._inventory.game_ids_with_shifts:
                pending_games[game["game_id"]] = needs_plays
        print_message(
            f"{season}: {len(finished_games):,} finished games, "
            f"{len(pending_games):,} to download or check."
        )
        with show_progress(f"Games of {season}", len(pending_games)) as advance_progress:
            for game_id, needs_plays in pending_games.items():
                if needs_plays:
                    self.fetch_game(game_id)
                else:
                    self._fetch_shifts(game_id, self._inventory.get_play_tables(game_id))
                advance_progress(1)
                self._flush_periodically()

    def fetch_game(self, game_id: int) -> None:
        url = f"{WEB_API_URL}/gamecenter/{game_id}/play-by-play"
        if plays := self._download_and_store(
            url, json_parser.PLAY_BY_PLAY, game_id, is_required=True
        ):
            self._register_teams(plays.rows["game"].to_pylist()[0])
            player_ids = plays.rows["roster_spot"]["player_id"].drop_null()
            self._dressed_player_ids.update(player_ids.to_pylist())
            self._fetch_shifts(game_id, _combine_rows([plays]))

    def fetch_rosters(self) -> None:
        with show_progress("Rosters", len(self._season_teams)) as advance_progress:
            for season, team in sorted(self._season_teams):
                self._download_players(
                    f"{WEB_API_URL}/roster/{quote(team, safe='')}/{season}", json_parser.ROSTER
                )
                advance_progress(1)

    def fetch_players(self) -> None:
        """Request each dressed player whose handedness or birth date no roster has given."""
        player_ids = sorted(self._dressed_player_ids - self._known_player_ids)
        with show_progress("Players", len(player_ids)) as advance_progress:
            for player_id in player_ids:
                self._download_players(
                    f"{WEB_API_URL}/player/{player_id}/landing", json_parser.PLAYER
                )
                advance_progress(1)
                self._flush_periodically()
        self.unknown_player_ids = self._dressed_player_ids - self._known_player_ids

    def _download_players(self, url: str, kind: str) -> None:
        if parsed := self._download_and_store(url, kind):
            self._known_player_ids |= get_known_player_ids(parsed.rows["player"])

    def _register_teams(self, game: GameRow) -> None:
        teams = filter(None, (game["home_team"], game["away_team"]))
        self._season_teams.update((game["season"], team) for team in teams)

    def _fetch_shifts(self, game_id: int, play_tables: dict[str, pa.Table]) -> None:
        """Download the chart, and the HTML reports unless the chart covers `play_tables`."""
        chart_url = f"{SHIFT_CHART_URL}?cayenneExp=gameId={game_id}"
        if self._download_shifts([chart_url], json_parser.SHIFT_CHART, game_id, play_tables):
            return
        season_url = f"{HTML_REPORT_URL}/{ids.get_season(game_id)}"
        report_urls = [f"{season_url}/T{side}{game_id % 1_000_000:06}.HTM" for side in "HV"]
        is_complete = self._download_shifts(
            report_urls, toi_report_parser.KIND, game_id, play_tables
        )
        if not is_complete and game_id not in self._inventory.game_ids_with_shifts:
            self.game_ids_without_shifts.append(game_id)

    def _download_shifts(
        self, urls: list[str], kind: str, game_id: int, play_tables: dict[str, pa.Table]
    ) -> bool:
        """Download and store `urls` up to the first failure. Return whether they cover the game."""
        responses = []
        for url in urls:
            if (parsed := self._download_and_store(url, kind, game_id)) is None:
                return False
            responses.append(parsed)
        return game_id in find_games_with_complete_shifts(play_tables | _combine_rows(responses))

    def _fetch_schedule(self, season: int) -> list[GameRow]:
        """Download the season's weekly pages, and return the games that they list."""
        pager = SchedulePager(season, self._inventory.unfinished_game_dates)
        error_count = len(self.summary.errors)
        with show_progress(f"Schedule of {season}", None):
            for start_date in pager.iterate_start_dates():
                url = SCHEDULE_URL.format(start_date)
                try:
                    data, page = self._download_response(url, json_parser.SCHEDULE)
                except NotFoundError as error:
                    pager.record_missing_page(start_date, str(error))
                except ParseError as error:
                    self._record_error(url, error)
                    break
                else:
                    if pager.record_page(start_date, data, page):
                        self._store_response(url, data, page)
        for start_date, cause in pager.get_missing_season_pages().items():
            message = f"{cause}, so the games of that week may be missing"
            self.summary.errors.append(
                (self._get_display_url(SCHEDULE_URL.format(start_date)), message)
            )
        if not pager.games and len(self.summary.errors) == error_count:
            self.summary.errors.append((f"The schedule of {season}", "lists no games"))
        return list(pager.games.values())

    def _download_and_store(
        self, url: str, kind: str, game_id: int | None = None, is_required: bool = False
    ) -> ParsedFile | None:
        """Download and store `url`, or record the failure in the summary and return None.

        A 404 counts as an error only if `is_required`.
        """
        try:
            data, parsed = self._download_response(url, kind, game_id)
        except SkipFile as error:
            self.summary.skipped[str(error)] += 1
        except ParseError as error:
            if is_required or not isinstance(error, NotFoundError):
                self._record_error(url, error)
            else:
                self.summary.skipped[f"absent {kind}"] += 1
        else:
            self._store_response(url, data, parsed)
            return parsed
        return None

    def _download_response(
        self, url: str, kind: str, game_id: int | None = None
    ) -> tuple[bytes, ParsedFile]:
        """Return the bytes and rows of `url`, which must match `kind` and, if given, `game_id`."""

        def parse_body(data: bytes) -> tuple[bytes, ParsedFile]:
            try:
                parsed = format_detection.parse_file(data)
            except SkipFile as error:
                is_wrong_kind = str(error) == json_parser.UNUSED_KIND or (
                    kind == json_parser.PLAY_BY_PLAY and str(error) == json_parser.EMPTY_CHART_KIND
                )
                if game_id is None or is_wrong_kind:
                    raise ParseError(f"is not a {kind}") from error
                raise
            if parsed.kind != kind:
                raise ParseError(f"is a {parsed.kind}, not a {kind}")
            if game_id and parsed.game_id != game_id:
                raise ParseError(f"is about game {parsed.game_id}")
            return data, parsed

        return self._client.get_parsed(url, parse_body)

    def _store_response(self, url: str, data: bytes, parsed: ParsedFile) -> None:
        raw_file = RawFile.from_parsed(
            self._get_display_url(url), data, hashlib.sha256(data).hexdigest(), parsed
        )
        importer.store_if_new(self._store, self.summary, raw_file)

    def _record_error(self, url: str, error: ParseError) -> None:
        self.summary.errors.append((self._get_display_url(url), str(error)))

    def _get_display_url(self, url: str) -> str:
        return str(self._client.resolve_url(url).copy_with(userinfo=b""))

    def _flush_periodically(self) -> None:
        """Flush at intervals that grow from 2 s to 120 s, to bound lost work and batch count."""
        now = time.monotonic()
        if now - self._last_flush_time > min(max(2, (now - self._start_time) / 4), 120):
            self._store.flush_batch()
            self._last_flush_time = now


def _combine_rows(responses: Sequence[ParsedFile]) -> dict[str, pa.Table]:
    """Concatenate the rows of `responses` of one kind, with each one's index as its `revision`."""
    return {
        name: pa.concat_tables(
            insert_constant_column(parsed.rows[name], "revision", index)
            for index, parsed in enumerate(responses)
        )
        for name in responses[0].rows
    }
