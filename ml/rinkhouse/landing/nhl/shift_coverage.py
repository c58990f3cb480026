"""Applying the dbt project's `shift_versions` macro to raw rows, before any build."""

from collections.abc import Mapping
from functools import cache

import duckdb
import jinja2
import pyarrow as pa

from rinkhouse.core.paths import get_shipped_project_root
from rinkhouse.landing.nhl import schemas
from rinkhouse.landing.nhl.toi_report_parser import REPORT_SHIFT_SCHEMA

_KEY_FIELDS = pa.schema({"revision": pa.int64(), "game_id": pa.int64()})
_GAME_FIELDS = schemas.GAME.get_fields("game_date", "home_team_id", "away_team_id")
_EVENT_FIELDS = schemas.EVENT.get_fields("period", "period_type", "time_in_period")
_CHART_FIELDS = schemas.SHIFT.get_fields("row_game_id", "type_code", "team_id", "player_id")
_REPORT_FIELDS = [
    REPORT_SHIFT_SCHEMA.field(name) for name in ("game_date", "is_home", "sweater_number")
]
_SHIFT_TIME_FIELDS = schemas.SHIFT.get_fields("period", "start_time", "end_time", "duration")

INPUT_SCHEMAS = {
    "game": pa.schema([*_KEY_FIELDS, *_GAME_FIELDS]),
    "event": pa.schema([*_KEY_FIELDS, *_EVENT_FIELDS]),
    "shift": pa.schema([*_KEY_FIELDS, *_CHART_FIELDS, *_SHIFT_TIME_FIELDS]),
    "report_shift": pa.schema([*_KEY_FIELDS, *_REPORT_FIELDS, *_SHIFT_TIME_FIELDS]),
}
"""The columns that the macro reads, by raw table."""


def find_games_with_complete_shifts(tables: Mapping[str, pa.Table]) -> set[int]:
    """Return the games that have a complete chart, or a complete report for each side.

    `tables` holds raw rows by table name, with one version of each game's `game` and `event` rows.
    An absent table is empty.
    """
    with duckdb.connect() as connection:
        for name, schema in INPUT_SCHEMAS.items():
            connection.register(name, tables.get(name, schema.empty_table()).select(schema.names))
        return {game_id for (game_id,) in connection.sql(_render_query()).fetchall()}


@cache
def _render_query() -> str:
    loader = jinja2.FileSystemLoader(get_shipped_project_root() / "macros")
    query = """
        {% from 'hockey/clock.sql' import parse_clock_seconds %}
        {% from 'hockey/shift_versions.sql' import shift_versions with context %}
        select game_id from ({{ shift_versions('game', 'event', 'shift', 'report_shift') }})
        where is_complete
        group by game_id
        having bool_or(shift_source = 'chart') or count(distinct is_home) = 2
    """
    return jinja2.Environment(loader=loader).from_string(query).render()
