"""Paging through a season's weekly schedule, and classifying 404s as in-season or off-season."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import msgspec

from rinkhouse.landing.nhl import ids
from rinkhouse.landing.parse_result import ParsedFile

GameRow = dict[str, Any]

_WEEK = timedelta(days=7)
_DATE_KEYS = ("nextStartDate", "regularSeasonStartDate", "regularSeasonEndDate", "playoffEndDate")


class SchedulePager:
    """Yields the start date of each page to request, given the responses recorded so far.

    `unfinished_game_dates` has the stored date of each unplayed game, by id. A game that no page
    lists may have been dropped, so the page of its date is requested even if no link leads there.
    """

    def __init__(self, season: int, unfinished_game_dates: Mapping[int, date]) -> None:
        self.games: dict[int, GameRow] = {}
        self._season = season
        self._unfinished_game_dates = {
            game_id: game_date
            for game_id, game_date in unfinished_game_dates.items()
            if ids.get_season(game_id) == season
        }
        self._season_dates: dict[str, date] = {}
        self._next_start_dates: dict[date, date] = {}
        self._covered_dates: set[date] = set()
        self._start_dates_with_games: list[date] = []
        self._missing_pages: dict[date, str] = {}

    def iterate_start_dates(self) -> Iterator[date]:
        start_date = ids.get_season_start(self._season)
        while ids.get_season_for_date(start_date) == self._season:
            yield start_date
            if start_date in self._next_start_dates:
                start_date = self._next_start_dates[start_date]
            elif self._is_last_page(start_date):
                break
            else:
                start_date += _WEEK
        unlisted_game_ids = self._unfinished_game_dates.keys() - self.games.keys()
        for game_date in sorted(
            {self._unfinished_game_dates[game_id] for game_id in unlisted_game_ids}
        ):
            if game_date not in self._covered_dates and game_date not in self._missing_pages:
                yield game_date

    def record_page(self, start_date: date, data: bytes, page: ParsedFile) -> bool:
        """Record the response for `start_date`, as its bytes `data` and its parsed `page`.

        Return whether it lists a game of the season or covers the date of a stored unplayed game.
        """
        page_dates = _parse_page_dates(data)
        if page_dates.get("nextStartDate", start_date) > start_date:
            self._next_start_dates[start_date] = page_dates["nextStartDate"]
        covered_dates = set(page.rows["schedule_scope"]["game_date"].to_pylist())
        self._covered_dates |= covered_dates
        listed_games = page.rows["schedule"].to_pylist()
        games = {game["game_id"]: game for game in listed_games if game["season"] == self._season}
        if games:
            self.games |= games
            self._season_dates |= page_dates
            self._start_dates_with_games.append(start_date)
        return bool(games) or not covered_dates.isdisjoint(self._unfinished_game_dates.values())

    def record_missing_page(self, start_date: date, cause: str) -> None:
        """Record that the page for `start_date` was not found, with the error message `cause`."""
        self._missing_pages[start_date] = cause

    def get_missing_season_pages(self) -> dict[date, str]:
        """Return the cause of each missing page that may have listed games, by start date."""
        return {day: cause for day, cause in self._missing_pages.items() if self._is_in_season(day)}

    def _is_last_page(self, start_date: date) -> bool:
        """Return whether paging ends at a page that is missing or has no link to the next."""
        if not self.games:
            return False
        if "playoffEndDate" in self._season_dates:
            return start_date + _WEEK > self._season_dates["playoffEndDate"]
        return start_date not in self._missing_pages

    def _is_in_season(self, start_date: date) -> bool:
        first_date = self._season_dates.get("regularSeasonStartDate", date.min)
        last_date = self._season_dates.get("playoffEndDate", date.max)
        if start_date + _WEEK <= first_date or start_date > last_date:
            return False
        # A playoff week has no page until it is scheduled, so it needs a link or later games.
        is_regular_season = start_date <= self._season_dates.get("regularSeasonEndDate", date.min)
        is_linked = start_date in self._next_start_dates.values()
        is_between_games = any(day < start_date for day in self._start_dates_with_games) and any(
            day > start_date for day in self._start_dates_with_games
        )
        return is_regular_season or is_linked or is_between_games


def _parse_page_dates(data: bytes) -> dict[str, date]:
    page_dates = {}
    with suppress(msgspec.DecodeError):
        document = msgspec.json.decode(data)
        for key in _DATE_KEYS:
            with suppress(KeyError, TypeError, ValueError):
                page_dates[key] = date.fromisoformat(document[key])
    return page_dates
