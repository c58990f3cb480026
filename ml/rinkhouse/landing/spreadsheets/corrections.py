"""Validating the value of a correction for each event field. docs/corrections.md lists them."""

import re
from typing import Any

import pyarrow as pa

from rinkhouse.landing.nhl.schemas import EVENT, EVENT_PLAYER_COLUMNS
from rinkhouse.landing.spreadsheets.converters import (
    ColumnConverter,
    make_enum_converter,
    make_number_converter,
)

# Spreadsheets parse mm:ss as hh:mm and append ":00". Some users prepend "0:" to prevent that.
_CLOCK_FORMATS = (r"(\d\d?):([0-5]\d)(?::00)?", r"00?:(\d\d):([0-5]\d)")


def _parse_clock(text: str) -> str:
    matches = (re.fullmatch(pattern, text, re.ASCII) for pattern in _CLOCK_FORMATS)
    times = sorted({f"{int(match[1]):02}:{match[2]}" for match in matches if match})
    if len(times) > 1:
        raise ValueError(f"It could be {' or '.join(times)}. Format the column as text")
    if not times or times[0] > "20:00":
        raise ValueError("Write the elapsed time as mm:ss, from 00:00 to 20:00")
    return times[0]


def _parse_situation_code(text: str) -> str:
    # A spreadsheet drops the leading zero of 0651.
    code = re.sub(r"[.,]0+$", "", text).zfill(4)
    if not re.fullmatch(r"[01][3-6][3-6][01]|0101|1010", code):
        raise ValueError(
            "Write four digits for away goalie, away skaters, home skaters and home goalie, "
            "like 1551"
        )
    return code


def _parse_slug(text: str) -> str:
    if not re.match(r"[a-z]", text, re.IGNORECASE):
        raise ValueError("Write the feed's words, like wide-left or high-sticking")
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


PLAYER_ID = make_number_converter(8_000_000, 9_999_999, is_integer=True)
SLUG = ColumnConverter(pa.string(), lambda _: _parse_slug)
EVENT_TYPE = make_enum_converter(
    {
        "goal": "goal",
        "shot-on-goal": "shot-on-goal sog",
        "missed-shot": "missed-shot miss missed",
        "blocked-shot": "blocked-shot block blocked",
    }
    | {
        name: name
        for name in (
            *("failed-shot-attempt", "faceoff", "hit", "giveaway", "takeaway", "penalty"),
            *("delayed-penalty", "stoppage", "period-start", "period-end", "game-end"),
            *("shootout-complete", "void"),
        )
    }
)
SHOT_TYPE = make_enum_converter(
    {
        "wrist": "wrist wrist-shot wrister",
        "snap": "snap snap-shot",
        "slap": "slap slap-shot",
        "backhand": "backhand backhand-shot backhander",
        "tip-in": "tip-in tip tipped",
        "deflected": "deflected deflection",
        "wrap-around": "wrap-around wrap",
        "bat": "bat batted",
        "poke": "poke",
        "between-legs": "between-legs between-the-legs",
        "cradle": "cradle",
    }
)
PENALTY_TYPE = make_enum_converter(
    {
        "MIN": "MIN minor",
        "MAJ": "MAJ major",
        "BEN": "BEN bench bench-minor",
        "MIS": "MIS misconduct",
        "GAM": "GAM game-misconduct",
        "MAT": "MAT match",
        "PS": "PS penalty-shot",
    }
)
_NON_NULL_CONVERTERS = {
    "sort_order": make_number_converter(0, 999_999, is_integer=True),
    "period": make_number_converter(1, 20, is_integer=True),
    "period_type": make_enum_converter(
        {"REG": "REG regulation", "OT": "OT overtime", "SO": "SO shootout"}
    ),
    "time_in_period": ColumnConverter(pa.string(), lambda _: _parse_clock),
    "event_type": EVENT_TYPE,
}
_NULLABLE_CONVERTERS = {
    "team_id": make_number_converter(1, 9_999, is_integer=True),
    "x": make_number_converter(-100, 100, is_integer=True),
    "y": make_number_converter(-43, 43, is_integer=True),
    "zone_code": make_enum_converter({"O": "O offensive", "N": "N neutral", "D": "D defensive"}),
    "situation_code": ColumnConverter(pa.string(), lambda _: _parse_situation_code),
    "home_defending_side": make_enum_converter({"left": "left", "right": "right"}),
    "shot_type": SHOT_TYPE,
    "reason": SLUG,
    "secondary_reason": SLUG,
    "penalty_type": PENALTY_TYPE,
    "penalty_name": SLUG,
    "penalty_minutes": make_enum_converter(
        {minutes: str(minutes) for minutes in (0, 2, 4, 5, 10, 15)}
    ),
    **dict.fromkeys(EVENT_PLAYER_COLUMNS, PLAYER_ID),
}
FIELD_CONVERTERS = {
    name: (_NON_NULL_CONVERTERS | _NULLABLE_CONVERTERS)[name]
    for name in EVENT.arrow_schema.names
    if name != "event_id"
}
"""The converter of each correctable field: every column of `EVENT` except its key."""


def validate_correction(row: dict[str, Any]) -> dict[str, Any]:
    """Return `row` with `value` normalized to the feed's spelling, or raise `ValueError`."""
    field, text = row["field"], row["value"]
    if row["game_id"] % 10_000 == 0:
        raise ValueError(
            f"game_id {row['game_id']} has lost its last digits. Format the column as text"
        )
    if text is None:
        if field in _NON_NULL_CONVERTERS:
            raise ValueError(f"{field} cannot be empty. To remove a play, set event_type to void")
        return row
    try:
        return row | {"value": str(FIELD_CONVERTERS[field].make_parser([text])(text))}
    except ValueError as error:
        raise ValueError(f"{text[:60]!r} is not a valid {field}. {error}") from None
