"""Parsing the NHL's JSON responses. The top-level keys identify the endpoint."""

import re
from typing import Any, NoReturn

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from rinkhouse.landing.json_schema import insert_constant_column
from rinkhouse.landing.nhl import schemas
from rinkhouse.landing.nhl.ids import (
    FINISHED_STATES,
    FIRST_SEASON,
    UNSUPPORTED_SEASON_REASON,
    get_game_type,
    get_season,
    is_game_id,
)
from rinkhouse.landing.parse_result import (
    ParsedFile,
    ParseError,
    SkipFile,
    UnknownFormatError,
    UnrelatedFileError,
    require_league_game,
)

PLAY_BY_PLAY, SHIFT_CHART, ROSTER, SCHEDULE = "play-by-play", "shift chart", "roster", "schedule"
PLAYER = "player"
UNUSED_KIND, EMPTY_CHART_KIND = "unused NHL response", "empty shift chart"

Document = dict[str, msgspec.Raw]
JsonObjects = list[dict[str, Any]]

_REQUIRED_GAME_FIELDS = ("game_id", "season", "game_type", "game_date", "game_state")
_REQUIRED_TEAM_FIELDS = ("home_team_id", "home_team", "away_team_id", "away_team")
_SEPARATE_FILES_HINT = "Save each of the NHL's responses, unchanged, as a separate file"
_ROSTER_GROUPS = ("forwards", "defensemen", "goalies")
_ERROR_KEYS = {"error", "errors", "message", "detail"}
_NHL_MARKERS = re.compile(
    rb'nhle?\.com|"(abbrev|triCode|game(Id|Pk|Type|TypeId|Week|Date|Info)|seasonSeries|standings'
    rb'|(player|team|season|franchise)Id|teamAbbrev|positionCode)"'
)


def parse_json_response(data: bytes) -> ParsedFile:
    """Return the typed rows of the UTF-8 JSON in `data`, or raise `SkipFile` or `ParseError`."""
    try:
        return _parse_document(_decode_top_level(data))
    except UnknownFormatError:
        if _NHL_MARKERS.search(data):
            raise SkipFile(UNUSED_KIND) from None
        raise
    except msgspec.ValidationError as error:
        raise ParseError(f"does not match the NHL's JSON schema ({error})") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        error_type = ParseError if _NHL_MARKERS.search(data) else UnknownFormatError
        if "truncated" in str(error):
            raise error_type(f"is truncated at byte {len(data):,}") from error
        raise error_type(f"is not valid JSON ({error})") from error


def _decode_top_level(data: bytes) -> Document:
    """Return the top-level values, undecoded. A bare array is treated as a shift chart's `data`."""
    top_level = msgspec.json.decode(data, type=Document | list[msgspec.Raw])
    return top_level if isinstance(top_level, dict) else {"data": msgspec.Raw(data)}


def _parse_document(document: Document) -> ParsedFile:
    keys = document.keys()
    if "plays" in keys and keys & {"id", "homeTeam", "rosterSpots"}:
        kind, rows = PLAY_BY_PLAY, _parse_play_by_play(document)
    elif "data" in keys and _is_shift_chart(document):
        kind, rows = SHIFT_CHART, _parse_shift_chart(document)
    elif keys >= {"forwards", "defensemen"}:
        kind, rows = ROSTER, _parse_roster(document)
    elif "gameWeek" in keys or ("games" in keys and keys & {"currentSeason", "clubTimezone"}):
        kind, rows = SCHEDULE, _parse_schedule(document)
    elif keys >= {"playerId", "lastName"} and keys & {"shootsCatches", "birthDate"}:
        kind, rows = PLAYER, _parse_player(document)
    elif keys & {"liveData", "allPlays"} and keys & {"gamePk", "gameData", "currentPlay"}:
        _reject_retired_format(document)
    elif any(b'"rosterSpots"' in bytes(value) for value in document.values()):
        raise ParseError(f"has play-by-play inside other JSON. {_SEPARATE_FILES_HINT}")
    elif keys & _ERROR_KEYS and sum(map(len, document.values())) < 1000:
        raise UnknownFormatError("is a server's error message")
    else:
        raise UnrelatedFileError("is JSON, but not the NHL's")
    if _decode_value(document, "simulated") is True:
        return ParsedFile(kind, rows, simulated=True)
    return ParsedFile(kind, rows, simulated=False if kind in (PLAY_BY_PLAY, SHIFT_CHART) else None)


def _decode_value(document: Document, key: str, type: Any = Any) -> Any:
    return msgspec.json.decode(document.get(key, b"null"), type=type)


def _parse_play_by_play(document: Document) -> dict[str, pa.Table]:
    game_header = {
        key: _decode_value(document, key) for key in document.keys() - {"plays", "rosterSpots"}
    }
    for side in ("homeTeam", "awayTeam"):
        if isinstance(team := game_header.get(side), dict):
            team.setdefault("commonName", team.get("name"))  # The key was `name` until 2024.
    game = schemas.GAME.convert_objects([game_header or {"id": None}])
    game_row = game.to_pylist()[0]
    _require_fields(game_row, _REQUIRED_GAME_FIELDS)
    require_league_game(game_row["game_type"])
    if game_row["game_state"] not in FINISHED_STATES:
        raise SkipFile("unfinished game")
    _require_fields(game_row, _REQUIRED_TEAM_FIELDS)
    if any(game_row[f"home_{key}"] == game_row[f"away_{key}"] for key in ("team", "team_id")):
        raise ParseError("is a play-by-play with the same team on both sides")
    game_id = _validate_game_id(game_row["game_id"])
    events = schemas.EVENT.decode_array(document["plays"])
    if not events:
        raise SkipFile("game without plays")
    roster_spots = schemas.ROSTER_SPOT.decode_array(document.get("rosterSpots", b"[]"))
    return {
        "game": game,
        "event": insert_constant_column(events, "game_id", game_id),
        "roster_spot": insert_constant_column(roster_spots, "game_id", game_id),
    }


def _require_fields(game_row: dict[str, Any], names: tuple[str, ...]) -> None:
    if missing := [name for name in names if game_row[name] is None]:
        raise ParseError(f"is a play-by-play with no valid {', '.join(missing)}")


def _validate_game_id(game_id: int) -> int:
    if not is_game_id(game_id):
        raise ParseError(f"has the invalid game id {game_id}: expected one like 2023020417")
    _require_supported_season(get_season(game_id))
    return game_id


def _require_supported_season(season: int) -> None:
    if season < FIRST_SEASON:
        raise ParseError(f"is from season {season}, and {UNSUPPORTED_SEASON_REASON}")


def _reject_retired_format(document: Document) -> NoReturn:
    game_id = schemas.RETIRED_GAME.convert_objects([{"gamePk": _decode_value(document, "gamePk")}])[
        0
    ][0].as_py()
    if game_id is not None:
        require_league_game(get_game_type(_validate_game_id(game_id)))
    raise ParseError(
        "is play-by-play in the format of the retired statsapi.web.nhl.com API. "
        f"Download the game again with `rinkhouse fetch --game {game_id or 'ID'}`"
    )


def _is_shift_chart(document: Document) -> bool:
    """Check the row keys, since every statistics API response has `data` and `total`."""
    rows = memoryview(document["data"])
    if document.keys() <= {"data", "total", "simulated"} and re.fullmatch(rb"\[\s*\]", rows):
        raise SkipFile(EMPTY_CHART_KIND)
    return all(re.search(key, rows) for key in (rb"^\s*\[", b'"startTime"', b'"playerId"'))


def _parse_shift_chart(document: Document) -> dict[str, pa.Table]:
    shifts = schemas.SHIFT.decode_array(document["data"])
    game_id_modes = pc.mode(shifts["row_game_id"]).to_pylist()
    if not game_id_modes:
        raise ParseError("is a shift chart whose rows name no game")
    if 2 * game_id_modes[0]["count"] < len(shifts):
        raise ParseError(f"has the shifts of many games. {_SEPARATE_FILES_HINT}")
    game_id = _validate_game_id(game_id_modes[0]["mode"])
    require_league_game(get_game_type(game_id))
    return {"shift": insert_constant_column(shifts, "game_id", game_id)}


def _parse_roster(document: Document) -> dict[str, pa.Table]:
    groups = (_decode_value(document, group, JsonObjects | None) or [] for group in _ROSTER_GROUPS)
    players = schemas.PLAYER.convert_objects(player for group in groups for player in group)
    return {"player": players.filter(players["player_id"].is_valid())}


def _parse_player(document: Document) -> dict[str, pa.Table]:
    player = schemas.PLAYER_LANDING.convert_objects(
        [{key: _decode_value(document, key) for key in document}]
    )
    if player["player_id"].null_count:
        raise ParseError("is a player with no valid playerId")
    return {"player": player}


class _ScheduleDay(msgspec.Struct):
    date: str | None = None
    games: JsonObjects = []


def _parse_schedule(document: Document) -> dict[str, pa.Table]:
    games = _decode_value(document, "games", JsonObjects | None) or []
    days = _decode_value(document, "gameWeek", list[_ScheduleDay] | None) or []
    for day in days:
        games += [{"gameDate": day.date} | game for game in day.games]
    rows = schemas.SCHEDULE.convert_objects(games)
    rows = rows.filter(rows["game_id"].is_valid())
    if (latest_season := pc.max(rows["season"]).as_py()) is not None:
        _require_supported_season(latest_season)
    scopes: JsonObjects = [{"date": day.date} for day in days if day.date]
    if "currentSeason" in document and (club := _find_club(rows)):
        scopes.append({"season": _decode_value(document, "currentSeason"), "team": club})
    return {"schedule": rows, "schedule_scope": schemas.SCHEDULE_SCOPE.convert_objects(scopes)}


def _find_club(schedule: pa.Table) -> str | None:
    """Return the only team that plays in every game. A club's schedule does not name its club."""
    matchups = [{game["home_team"], game["away_team"]} for game in schedule.to_pylist()]
    clubs = set.intersection(*matchups) if matchups else set()
    return clubs.pop() if len(clubs) == 1 else None
