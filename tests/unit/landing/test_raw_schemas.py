"""Each raw table has the columns and types that its dbt source declares."""

import pyarrow as pa
import pytest

from rinkhouse.landing.catalog import FILE_SCHEMA, WITHDRAWAL_SCHEMA
from rinkhouse.landing.nhl import schemas
from rinkhouse.landing.spreadsheets.schemas import CSV_SCHEMAS
from support.landing.raw_schemas import NHL_SCHEMAS, get_duckdb_types, read_declared_columns

SPREADSHEET_SCHEMAS = {schema.name: schema.arrow_schema for schema in CSV_SCHEMAS}
RAW_SCHEMAS = {
    table: schema.insert(0, pa.field("revision", pa.int64()))
    for table, schema in (NHL_SCHEMAS | SPREADSHEET_SCHEMAS).items()
} | {"file": FILE_SCHEMA, "withdrawal": WITHDRAWAL_SCHEMA}


@pytest.fixture(scope="module")
def declared_columns():
    return read_declared_columns()


def test_landing_and_dbt_have_the_same_raw_tables(declared_columns):
    # The macro that reads a raw table applies `withdrawal`, so it needs no source.
    assert RAW_SCHEMAS.keys() == declared_columns.keys() | {"withdrawal"}


@pytest.mark.parametrize("table", sorted(RAW_SCHEMAS.keys() - {"withdrawal"}))
def test_a_raw_schema_equals_its_dbt_source(declared_columns, table):
    expected_types = declared_columns[table]
    if table in SPREADSHEET_SCHEMAS:
        # Spreadsheet integers are stored as int64, and the source's view casts them to `integer`.
        expected_types = {
            name: "bigint" if data_type == "integer" else data_type
            for name, data_type in expected_types.items()
        }
    assert get_duckdb_types(RAW_SCHEMAS[table]) == expected_types


def test_both_player_endpoints_give_the_same_schema():
    assert schemas.PLAYER_LANDING.arrow_schema == schemas.PLAYER.arrow_schema
