"""Splitting a JSON file that holds several NHL responses into single responses.

A file is first read as one response, so the ordinary file is parsed once and never split.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec
import pyarrow.compute as pc

from rinkhouse.landing import format_detection
from rinkhouse.landing.limits import MAX_FILE_BYTES, MAX_TOKENS
from rinkhouse.landing.nhl import json_parser
from rinkhouse.landing.parse_result import (
    ParsedFile,
    ParseError,
    SkipFile,
    UnknownFormatError,
    UnrelatedFileError,
)

MAX_JSON_DEPTH = 5
MAX_JSON_VALUES = 5 * MAX_TOKENS
MIN_CHART_ROW_FRACTION = 0.25
"""A game needs this fraction of the largest game's row count to form a separate chart."""

_RESPONSE_KEYS = re.compile(
    rb'"(?:plays"\s*:\s*\[|(?:endTime|defensemen|gameWeek|clubTimezone|currentSeason)")'
)
# Rows of the statistics API have a player's keys too, but their names are not localised objects.
_PLAYER_KEYS = (re.compile(rb'"shootsCatches"'), re.compile(rb'"lastName"\s*:\s*\{'))
_SIMULATED = re.compile(rb'"simulated"\s*:\s*true')
_SHIFT_KEYS = {"playerId", "startTime"}

Document = dict[str, msgspec.Raw]


@dataclass(frozen=True)
class Response:
    data: bytes
    outcome: ParsedFile | SkipFile | ParseError
    location: str = ""
    """Its path within the file, such as `/0/pbp` or `/line 3`. Empty for the whole file."""


def read_responses(data: bytes) -> list[Response]:
    """Return each response in `data`, or else one item with the outcome for the whole file."""
    file_response = _read_response(data)
    if len(data) > MAX_FILE_BYTES or not _can_contain_responses(file_response):
        return [file_response]
    try:
        text = data.decode(json.detect_encoding(data)).encode().strip()
    except UnicodeError:
        return [file_response]
    if not text.startswith((b"{", b"[")) or text.count(b",") > MAX_JSON_VALUES:
        return [file_response]
    responses = _split_response(
        replace(file_response, data=text), bool(_SIMULATED.search(text)), depth=0
    )
    if len(responses) == 1 and isinstance(file_response.outcome, ParsedFile):
        return [file_response]
    return responses


def _read_response(data: bytes) -> Response:
    try:
        return Response(data, format_detection.parse_file(data))
    except (SkipFile, ParseError) as error:
        return Response(data, error)


def _can_contain_responses(response: Response) -> bool:
    parsed = response.outcome
    if not isinstance(parsed, ParsedFile):
        return True
    if parsed.kind == json_parser.SHIFT_CHART:
        game_count = pc.count_distinct(parsed.rows["shift"]["row_game_id"]).as_py()
        return game_count > 1 or b'"plays"' in response.data
    return parsed.kind == json_parser.PLAY_BY_PLAY and b'"endTime"' in response.data


def _split_response(parent: Response, is_simulated: bool, depth: int) -> list[Response]:
    """Return the responses nested in `parent`, or `parent` itself if it contains none."""
    if depth > MAX_JSON_DEPTH or not _has_response_keys(parent.data):
        return [parent]
    children = _list_children(parent.data)
    if children and _is_shift_row(next(iter(children.values()))):
        return _split_shift_rows(parent, children, is_simulated)
    responses = []
    for label, child_data in children.items():
        child = _read_response(child_data)
        nested = [child]
        if _can_contain_responses(child) or child_data.startswith(b"["):
            nested = _split_response(child, is_simulated, depth + 1)
        responses += [replace(item, location=f"/{label}{item.location}") for item in nested]
    if not any(map(_is_supported_response, responses)):
        return [parent]
    responses = [_convert_unknown_format_error(response) for response in responses]
    # A play-by-play may carry its shifts under an additional key.
    is_play_by_play = isinstance(parent.outcome, ParsedFile) and "game" in parent.outcome.rows
    return [parent, *responses] if is_play_by_play else responses


def _has_response_keys(data: bytes | msgspec.Raw) -> bool:
    view = memoryview(data)
    return bool(_RESPONSE_KEYS.search(view)) or all(key.search(view) for key in _PLAYER_KEYS)


def _list_children(data: bytes) -> dict[str, bytes]:
    """Return the elements of an array, the lines of JSON Lines, or an object's relevant values."""
    try:
        value = msgspec.json.decode(data, type=Document | list[msgspec.Raw])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        lines = enumerate(map(bytes.strip, data.splitlines()), start=1)
        children = {f"line {number}": line for number, line in lines if line}
        return children if any(map(_decode_object, list(children.values())[:2])) else {}
    if isinstance(value, dict):
        return {key: bytes(item) for key, item in value.items() if _has_response_keys(item)}
    elements = enumerate(map(bytes, value))
    return {str(index): item for index, item in elements if item.startswith((b"{", b"["))}


def _decode_object(data: bytes) -> Document | None:
    try:
        return msgspec.json.decode(data, type=Document)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _is_shift_row(data: bytes) -> bool:
    return (_decode_object(data) or {}).keys() >= _SHIFT_KEYS


def _split_shift_rows(
    parent: Response, rows: Mapping[str, bytes], is_simulated: bool
) -> list[Response]:
    """Return one chart for each game. A stray row stays in the chart of the preceding row."""
    game_ids = []
    for label, row in rows.items():
        if (document := _decode_object(row)) is None:
            return [replace(parent, outcome=ParseError(f"is not valid JSON at {label}"))]
        digits = bytes(document.get("gameId", b"")).strip(b'"').removesuffix(b".0")
        game_ids.append(digits.decode() if digits.isdigit() else None)
    row_counts = Counter(filter(None, game_ids))
    if not row_counts:
        return [parent]
    min_row_count = MIN_CHART_ROW_FRACTION * max(row_counts.values())
    current_game_id = next(item for item, count in row_counts.items() if count >= min_row_count)
    rows_by_game = defaultdict(list)
    for game_id, row in zip(game_ids, rows.values(), strict=True):
        if game_id and row_counts[game_id] >= min_row_count:
            current_game_id = game_id
        rows_by_game[current_game_id].append(row)
    template = b'{"data":[%s],"simulated":true}' if is_simulated else b'{"data":[%s]}'
    return [
        replace(_read_response(template % b",".join(game_rows)), location=f"/{game_id}")
        for game_id, game_rows in rows_by_game.items()
    ]


def _is_supported_response(response: Response) -> bool:
    outcome = response.outcome
    if isinstance(outcome, ParsedFile):
        return any(map(len, outcome.rows.values()))
    return not isinstance(outcome, UnknownFormatError) and str(outcome) != json_parser.UNUSED_KIND


def _convert_unknown_format_error(response: Response) -> Response:
    """Make invalid JSON or a server error reportable: among NHL responses, it replaced one."""
    if isinstance(response.outcome, UnknownFormatError) and not isinstance(
        response.outcome, UnrelatedFileError
    ):
        return replace(response, outcome=ParseError(str(response.outcome)))
    return response
