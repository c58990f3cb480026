"""Parsing the NHL's HTML time-on-ice reports, each of which lists one team's shifts."""

import re
from datetime import date

import pyarrow as pa
from lxml import etree

from rinkhouse.landing.nhl import ids
from rinkhouse.landing.nhl.json_parser import EMPTY_CHART_KIND, UNUSED_KIND
from rinkhouse.landing.parse_result import (
    ParsedFile,
    ParseError,
    SkipFile,
    UnknownFormatError,
    require_league_game,
)

KIND = "time-on-ice report"

REPORT_SHIFT_SCHEMA = pa.schema(
    {
        "game_id": pa.int64(),
        "game_date": pa.date32(),
        "is_home": pa.bool_(),
        "sweater_number": pa.int32(),
        "period": pa.int32(),
        "start_time": pa.string(),
        "end_time": pa.string(),
        "duration": pa.string(),
    }
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\.? (\d\d?), (20\d\d)\b", re.IGNORECASE)
_ERROR_WORDS = re.compile(
    r"\b([45]\d\d|error|not found|denied|forbidden|unavailable|too many|just a moment)\b", re.I
)
# A playoff game's number is its round, series and game. Round 0 was the qualifiers of 2020.
_PLAYOFF_NUMBER = re.compile(r"0[0-4]\d[1-7]")
_MAX_TEAM_PLAYOFF_GAMES = 33


def parse_toi_report(data: bytes) -> ParsedFile:
    """Return the shifts in the HTML bytes `data`, or raise `SkipFile` or `ParseError`."""
    # Latin-1 decodes any byte, and only ASCII digits and labels are read.
    page = etree.fromstring(data, etree.HTMLParser(encoding="iso-8859-1"))
    title = "" if page is None else _extract_text(page.find(".//title"))
    side = re.search(r"Time On Ice Report (Home|Away)", title, re.IGNORECASE)
    if not side:
        if page is not None and page.find(".//table[@id='GameInfo']") is not None:
            raise SkipFile(UNUSED_KIND)
        error_type = ParseError if _ERROR_WORDS.search(title) else UnknownFormatError
        raise error_type(f"is a web page titled {title[:80]!r}, not a time-on-ice report")
    if not re.search(rb"</html\s*>", data, re.IGNORECASE):
        raise ParseError(f"is truncated at byte {len(data):,}")
    report_columns = (*_parse_game_header(page), side[1].lower() == "home")
    rows = [report_columns + shift for shift in _parse_shifts(page)]
    if not rows:
        raise SkipFile(EMPTY_CHART_KIND)
    table = pa.Table.from_struct_array(pa.array(rows, pa.struct(REPORT_SHIFT_SCHEMA)))
    return ParsedFile(KIND, {"report_shift": table})


def _extract_text(element: etree._Element | None) -> str:
    text = "" if element is None else " ".join(element.itertext())
    return " ".join(re.findall(r"[!-~]+", text))


def _parse_game_header(page: etree._Element) -> tuple[int, date]:
    """Return the game's id and date. A report omits season and type, so they are inferred."""
    game_info = _extract_text(page.find(".//table[@id='GameInfo']"))
    number, date_match = re.search(r"Game (\d{4})\b", game_info), _DATE.search(game_info)
    if not number or not date_match:
        raise ParseError(f"is a {KIND} without its game's number and date")
    try:
        game_date = date(
            int(date_match[3]), _MONTHS.index(date_match[1].lower()) + 1, int(date_match[2])
        )
    except ValueError as error:
        raise ParseError(f"is a {KIND} with the impossible date {date_match[0]!r}") from error
    if (status := game_info[number.end() :].strip()) and "final" not in status.lower():
        raise SkipFile("unfinished game")
    season = ids.get_season_for_date(game_date)
    if season < ids.FIRST_SEASON:
        raise ParseError(f"is from season {season}, and {ids.UNSUPPORTED_SEASON_REASON}")
    is_spring = game_date >= date(season % 10_000, 4, 1)
    game_type = _infer_game_type(page, game_info, number[1], is_spring)
    require_league_game(game_type)
    return ids.build_game_id(season, game_type, int(number[1])), game_date


def _infer_game_type(page: etree._Element, game_info: str, number: str, is_spring: bool) -> int:
    if re.search(r"pre-?season", game_info, re.IGNORECASE):
        return ids.PRESEASON
    # In spring, a postponed regular-season game can have a playoff-like number.
    # The home team's game count distinguishes the two.
    team_game_number = re.search(
        r"Game (\d{1,3})\b", _extract_text(page.find(".//table[@id='Home']"))
    )
    is_late_in_season = (
        team_game_number is not None and int(team_game_number[1]) > _MAX_TEAM_PLAYOFF_GAMES
    )
    is_playoff = is_spring and _PLAYOFF_NUMBER.fullmatch(number) and not is_late_in_season
    return ids.PLAYOFF if is_playoff else ids.REGULAR_SEASON


def _parse_shifts(page: etree._Element) -> list[tuple]:
    """Return a tuple for each shift row. A `playerHeading` row precedes each player's shifts."""
    shifts = []
    sweater_number = None
    for row in page.iter("tr"):
        cells = row.findall("td")
        if cells and "playerHeading" in cells[0].get("class", ""):
            number = re.match(r"\d{1,2}\b", _extract_text(cells[0]))
            sweater_number = int(number[0]) if number else None
        elif len(cells) == 6:
            shift_number, period, start, end, duration = map(_extract_text, cells[:5])
            if shift_number.isdigit() and "/" in start:
                shifts.append(
                    (
                        sweater_number,
                        _parse_period(period),
                        *map(_parse_elapsed_time, (start, end, duration)),
                    )
                )
    return shifts


def _parse_period(label: str) -> int | None:
    """Return the period number of `label`. Overtimes are labelled 4, 5... or OT, OT2..."""
    if overtime := re.fullmatch(r"OT ?(\d?)", label):
        return 3 + int(overtime[1] or 1)
    return int(label) if re.fullmatch(r"\d\d?", label) else None


def _parse_elapsed_time(cell: str) -> str:
    """Convert a `cell` such as `2:02 / 17:58` to the shift chart's format, `02:02`."""
    clock = cell.partition("/")[0].strip()
    return clock.zfill(5) if clock else ""
