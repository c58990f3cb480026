"""The NHL's season ids, such as 20232024, and game ids, such as 2023020417."""

from datetime import date

PRESEASON, REGULAR_SEASON, PLAYOFF = 1, 2, 3
LEAGUE_GAME_TYPES = (REGULAR_SEASON, PLAYOFF)
FINISHED_STATES = ("FINAL", "OFF")

FIRST_SEASON = 20092010
UNSUPPORTED_SEASON_REASON = (
    "seasons before 2009-10 are not supported, because the NHL has no full play-by-play for them"
)

_VALID_START_YEARS = range(1917, 2200)


def build_game_id(season: int, game_type: int, number: int) -> int:
    """Return the start year of `season`, then `game_type` in two digits and `number` in four."""
    return (season // 10_000 * 100 + game_type) * 10_000 + number


def get_game_type(game_id: int) -> int:
    return game_id // 10_000 % 100


def get_season(game_id: int) -> int:
    return _build_season_id(game_id // 1_000_000)


def is_game_id(number: int) -> bool:
    return is_season(get_season(number))


def is_season(number: int) -> bool:
    return number // 10_000 in _VALID_START_YEARS and number == _build_season_id(number // 10_000)


def get_season_for_date(day: date) -> int:
    """Return the id of the season that contains `day`."""
    start_year = day.year - 1 if day < _get_season_start_in_year(day.year) else day.year
    return _build_season_id(start_year)


def get_season_start(season: int) -> date:
    """Return a date after the previous season's playoffs and before the first game of `season`."""
    return _get_season_start_in_year(season // 10_000)


def _get_season_start_in_year(year: int) -> date:
    # The playoffs of 2020 ran until the end of September.
    return date(year, 10 if year == 2020 else 9, 1)


def _build_season_id(year: int) -> int:
    return year * 10_000 + year + 1
