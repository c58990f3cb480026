"""The label, format and help text of each displayed column."""

from pathlib import Path
from typing import Any

import yaml
from duckdb import DuckDBPyConnection

# For columns without a numeric format, such as chart coordinates.
DEFAULT_DECIMAL_PLACES = 4


class ColumnCatalog:
    """The entries of glossary.yml, with the column comments of `marts` as default help text."""

    def __init__(self, marts: DuckDBPyConnection) -> None:
        entries = yaml.safe_load(Path(__file__).with_name("glossary.yml").read_text("utf-8"))
        self.words: dict[str, str] = entries["words"]
        self._columns: dict[str, dict[str, Any]] = entries["columns"]
        comments = marts.sql("select table_name, column_name, comment from duckdb_columns()")
        self._comments = {(table, column): text for table, column, text in comments.fetchall()}

    def describe_column(self, column: str, tables: list[str]) -> dict[str, Any]:
        """Return the entry of `column`. A number's default help is its comment in `tables`."""
        entry = {"key": column, "format": "text"} | self._columns[column]
        comments = (self._comments.get((table, column)) for table in tables)
        if entry["format"][-1].isdigit():
            entry.setdefault("help", next(filter(None, comments), "").replace("`", ""))
        return entry

    def get_decimal_places(self, column: str) -> int:
        """Return the precision at which `column` is displayed, so that it is rounded only once."""
        display_format = self._columns.get(column, {}).get("format", "text")
        if not display_format[-1].isdigit():
            return DEFAULT_DECIMAL_PLACES
        decimal_places = int(display_format[-1])
        # A percentage is stored as a fraction, which needs two more decimal places.
        return decimal_places + 2 if display_format.startswith("%") else decimal_places
