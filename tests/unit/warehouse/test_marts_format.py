"""The storage version of the marts, and the check of their column types."""

import re

import duckdb
import pytest

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.marts_format import check_column_types, convert_storage_version
from support.pipeline.column_types import READABLE_VALUES, UNREADABLE_VALUES


def check_value_type(expression):
    with duckdb.connect() as db:
        db.execute("attach ':memory:' as warehouse")
        db.execute(f"create table warehouse.mart_mine as select 1 as id, {expression} as value")
        check_column_types(db, "mart_mine")


@pytest.mark.parametrize("expression", READABLE_VALUES)
def test_a_type_that_duckdb_1_1_reads_is_accepted(expression):
    check_value_type(expression)


@pytest.mark.parametrize("expression", UNREADABLE_VALUES)
def test_a_newer_type_is_rejected_with_its_table_and_column(expression):
    expected = re.escape("mart_mine has column types that DuckDB 1.1 cannot read: value (")
    with pytest.raises(RinkhouseError, match=expected):
        check_value_type(expression)


def test_conversion_keeps_rows_and_comments_and_happens_once(tmp_path):
    path = tmp_path / "Zoé's marts"
    with duckdb.connect(path) as marts:
        marts.execute("create table games as select 7 as id; comment on column games.id is 'Key'")
    with duckdb.connect() as db:
        convert_storage_version(db, path)
        converted_inode = path.stat().st_ino
        convert_storage_version(db, path)
    assert path.stat().st_ino == converted_inode
    with duckdb.connect(path, read_only=True) as marts:
        assert marts.sql("""
            select id, databases.tags['storage_version'], columns.comment
            from games, duckdb_databases() as databases
            join duckdb_columns() as columns using (database_name)
            where table_name = 'games'
        """).fetchall() == [(7, "v1.0.0+", "Key")]
