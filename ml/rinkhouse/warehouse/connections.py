"""Connections to the working database and to the published marts."""

from typing import Any

import duckdb

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    # DuckDB's default is most of the machine's memory. Beyond this limit it spills to disk.
    "memory_limit": "2GB",
}


def open_warehouse(home: Home) -> duckdb.DuckDBPyConnection:
    """Open dbt's working database. The caller must hold the home's write lock."""
    try:
        return duckdb.connect(home.warehouse_path, config=SETTINGS)
    except duckdb.Error as error:
        raise RinkhouseError(
            f"{home.warehouse_path} cannot be opened: {error}\n"
            f"If a program has it open, close that and query {home.marts_path.name} instead. "
            "If it is damaged, delete it: a build recreates it."
        ) from error


def open_marts(home: Home) -> duckdb.DuckDBPyConnection:
    """Open the published marts read-only. This neither waits for a build nor blocks one."""
    if not home.marts_path.exists():
        raise RinkhouseError(
            f"Nothing is published in {home.root} yet. Run `rinkhouse build`, or set "
            "RINKHOUSE_HOME to the directory that holds your games."
        )
    try:
        return duckdb.connect(home.marts_path, read_only=True, config=SETTINGS)
    except duckdb.Error as error:
        raise RinkhouseError(
            f"{home.marts_path} cannot be opened: {error}\n"
            "If a notebook has it open, connect there with read_only=True. "
            "If it is damaged, `rinkhouse build` replaces it."
        ) from error


def list_published_tables(marts: duckdb.DuckDBPyConnection) -> list[str]:
    return [name for (name,) in marts.sql("show tables").fetchall()]


def quote_literal(text: str) -> str:
    """Return `text` as a SQL string literal, for statements that accept no parameters."""
    return "'" + text.replace("'", "''") + "'"


def quote_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
