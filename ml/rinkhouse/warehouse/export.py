"""Exporting published tables as Parquet, or as CSV that is safe to open in a spreadsheet."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

import duckdb

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import list_published_tables, quote_identifier, quote_literal

_BATCH_ROW_COUNT = 10_000
_NUMERIC_TYPE_SUFFIXES = ("int", "integer", "float", "double", "decimal", "bignum")


def write_csv(relation: duckdb.DuckDBPyRelation, out: TextIO) -> None:
    """Stream `relation` to `out` as CSV with a header row, in batches.

    Text and column names that a spreadsheet would evaluate are prefixed with an apostrophe.
    """
    header = [_build_escape_expression(quote_literal(name)) for name in relation.columns]
    cells = []
    for position, column_type in enumerate(relation.types, start=1):
        cell = f"#{position}::varchar"
        if not column_type.id.endswith(_NUMERIC_TYPE_SUFFIXES):
            cell = _build_escape_expression(cell)
        cells.append(f"{cell} as column_{position}")
    with duckdb.connect() as connection:
        _write_escaped_rows(connection.sql(f"select {', '.join(header)}"), out)
        for batch in relation.project(", ".join(cells)).to_arrow_reader(_BATCH_ROW_COUNT):
            _write_escaped_rows(connection.from_arrow(batch), out)


def _write_escaped_rows(rows: duckdb.DuckDBPyRelation, out: TextIO) -> None:
    """Copy `rows` to `out` through a temporary file, since DuckDB's writer requires a path."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "rows.csv")
        rows.write_csv(str(path), header=False, quotechar="", escapechar="")
        with path.open(encoding="utf-8", newline="") as file:
            shutil.copyfileobj(file, out)


def _build_escape_expression(expression: str) -> str:
    """Return SQL that escapes a formula in the varchar `expression`, and quotes it if necessary.

    DuckDB's writer does not quote `;` or tab, at which a spreadsheet in another locale would start
    a new cell, and so possibly a formula. Quoting is therefore done here.
    """
    escaped = f"""replace({expression}, '"', '""')"""
    return rf"""case
        when regexp_matches({expression}, '^(\s*[=+@-]|[\t\r])') then '"''' || {escaped} || '"'
        when regexp_matches({expression}, '^$|[",;\t\r\n]') then '"' || {escaped} || '"'
        else {expression}
    end"""


def export_tables(
    marts: duckdb.DuckDBPyConnection,
    output_directory: Path,
    file_format: str,
    table_names: Sequence[str],
) -> Iterator[Path]:
    """Write one file per table atomically, and yield each path once the file is complete.

    Args:
        marts: A connection to the published database.
        output_directory: Created if it does not exist.
        file_format: `csv` or `parquet`.
        table_names: The tables to export. If empty, all published tables are exported.
    """
    published_names = list_published_tables(marts)
    if unknown_names := [name for name in table_names if name not in published_names]:
        raise RinkhouseError(
            f"No table named {unknown_names[0]!r} is published. "
            f"Published tables: {', '.join(published_names)}."
        )
    if output_directory.exists() and not output_directory.is_dir():
        raise RinkhouseError(
            f"{output_directory} is a file. Pass a directory: export writes one file per table."
        )
    for name in dict.fromkeys(table_names or published_names):
        path = output_directory / f"{name}.{file_format}"
        with replace_atomically(path) as temp_path:
            _write_table(marts.sql(f"from {quote_identifier(name)}"), temp_path, file_format)
        yield path


def _write_table(table: duckdb.DuckDBPyRelation, path: Path, file_format: str) -> None:
    try:
        if file_format == "csv":
            with path.open("w", encoding="utf-8", newline="") as out:
                write_csv(table, out)
        else:
            table.to_parquet(str(path.resolve()), compression="zstd")
    except duckdb.IOException as error:
        raise RinkhouseError(f"Could not write the export ({error}).") from error
