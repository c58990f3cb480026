"""The schemas of the raw tables, as landing writes them and as the dbt sources declare them."""

import duckdb
import pyarrow as pa
import yaml

from rinkhouse.landing.nhl import schemas
from rinkhouse.landing.nhl.toi_report_parser import REPORT_SHIFT_SCHEMA
from support.harness import ROOT

GAME_ID_FIELD = pa.field("game_id", pa.int64())
NHL_SCHEMAS = {
    "game": schemas.GAME.arrow_schema,
    "event": schemas.EVENT.arrow_schema.insert(0, GAME_ID_FIELD),
    "roster_spot": schemas.ROSTER_SPOT.arrow_schema.insert(0, GAME_ID_FIELD),
    "shift": schemas.SHIFT.arrow_schema.insert(0, GAME_ID_FIELD),
    "report_shift": REPORT_SHIFT_SCHEMA,
    "player": schemas.PLAYER.arrow_schema,
    "schedule": schemas.SCHEDULE.arrow_schema,
    "schedule_scope": schemas.SCHEDULE_SCOPE.arrow_schema,
}


def read_declared_columns():
    """Return {table: {column: data type}} for every dbt source in the `raw` schema."""
    return {
        table["name"]: {column["name"]: column["data_type"] for column in table["columns"]}
        for path in (ROOT / "models").rglob("*.yml")
        for source in yaml.safe_load(path.read_text(encoding="utf-8")).get("sources", [])
        if source.get("schema") == "raw"
        for table in source["tables"]
    }


def get_duckdb_types(schema):
    """Return {column: DuckDB type} for the Arrow `schema`."""
    with duckdb.connect() as connection:
        relation = connection.from_arrow(schema.empty_table())
        type_names = [column_type.id for column_type in relation.types]
        return dict(zip(relation.columns, type_names, strict=True))
