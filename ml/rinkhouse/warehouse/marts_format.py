"""The storage version and the column types that keep marts.duckdb readable by DuckDB 1.1."""

from pathlib import Path

from duckdb import DuckDBPyConnection
from duckdb.sqltypes import DuckDBPyType

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import quote_identifier, quote_literal

STORAGE_VERSION = "v1.0.0"

# DuckDB 2 writes some newer types, such as TIME_NS, to this storage version without an error.
# One such column makes DuckDB 1.1 reject the whole file.
_SCALAR_TYPE_IDS = {
    *("tinyint", "smallint", "integer", "bigint", "hugeint", "bignum"),
    *("utinyint", "usmallint", "uinteger", "ubigint", "uhugeint"),
    *("boolean", "float", "double", "decimal", "null"),
    *("varchar", "enum", "uuid", "blob", "bit", "geometry"),
    *("date", "time", "time with time zone", "interval"),
    *("timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns", "timestamp with time zone"),
}
_NESTED_TYPE_IDS = {"list", "array", "map", "struct", "union"}


def attach_database(db: DuckDBPyConnection, path: Path, alias: str) -> None:
    """Attach `path` as `alias`. A file that does not exist is created in `STORAGE_VERSION`."""
    options = "" if path.exists() else f"(storage_version '{STORAGE_VERSION}')"
    db.execute(f"attach {quote_literal(str(path))} as {alias} {options}")


def convert_storage_version(db: DuckDBPyConnection, path: Path) -> None:
    """Rewrite the temporary database at `path` in `STORAGE_VERSION`, if it has another."""
    converted_path = path.with_name(f"{path.name}-converted")
    attach_database(db, path, "unconverted")
    [(storage_version,)] = db.sql("""
        select tags['storage_version'] from duckdb_databases() where database_name = 'unconverted'
    """).fetchall()
    if storage_version == f"{STORAGE_VERSION}+":
        db.execute("detach unconverted")
        return
    attach_database(db, converted_path, "converted")
    db.execute("""
        copy from database unconverted to converted;
        checkpoint converted;
        detach converted;
        detach unconverted
    """)
    converted_path.replace(path)


def check_column_types(db: DuckDBPyConnection, table_name: str) -> None:
    """Raise if the warehouse's `table_name` has a column whose type DuckDB 1.1 cannot read."""
    table = db.sql(f"from warehouse.main.{quote_identifier(table_name)}")
    unreadable_columns = [
        f"{name} ({column_type})"
        for name, column_type in zip(table.columns, table.types, strict=True)
        if not _is_readable(column_type)
    ]
    if unreadable_columns:
        raise RinkhouseError(
            f"{table_name} has column types that DuckDB 1.1 cannot read: "
            f"{', '.join(unreadable_columns)}.\nThe published marts are unchanged. Cast each "
            "column to a type such as VARCHAR, JSON or TIMESTAMP, then rerun the command."
        )


def _is_readable(column_type: DuckDBPyType) -> bool:
    if column_type.id not in _NESTED_TYPE_IDS:
        return column_type.id in _SCALAR_TYPE_IDS
    # An array also lists its size as a child, and an empty struct needs storage version 2.
    child_types = [child for _, child in column_type.children if isinstance(child, DuckDBPyType)]
    return bool(child_types) and all(map(_is_readable, child_types))
