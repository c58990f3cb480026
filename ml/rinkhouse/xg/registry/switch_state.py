"""Detects a `promote` or `rollback` that wrote the promotion log and did not finish.

`status` imports this module, so it must not import pandas.
"""

import glob
from dataclasses import dataclass
from pathlib import Path

import duckdb

from rinkhouse.core.atomic_write import write_text_atomically
from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import list_published_tables


@dataclass(frozen=True)
class Switch:
    """A promotion log entry that changed the serving release."""

    entry: int
    outcome: str
    release_name: str

    @property
    def is_rollback(self) -> bool:
        return self.outcome == "rolled_back"


def read_last_switch(home: Home, connection: duckdb.DuckDBPyConnection) -> Switch | None:
    """Return the last log entry that changed the serving release. `connection` reads the file."""
    path = home.fits_directory / "promotion" / "all.parquet"
    if not path.exists():
        return None
    rows = connection.execute(
        """
        select entry, verdict, serving from read_parquet(?, hive_partitioning = false)
        where verdict in ('promoted', 'overruled', 'rolled_back') order by entry desc limit 1
        """,
        [glob.escape(str(path))],
    ).fetchall()
    return Switch(*rows[0]) if rows else None


def find_unpublished_switch(home: Home, marts: duckdb.DuckDBPyConnection) -> Switch | None:
    """Return the last switch if the published xG is that of another release."""
    switch = read_last_switch(home, marts)
    if switch is None or "fct_shot_xg" not in list_published_tables(marts):
        return None
    [(published_release,)] = marts.sql("select max(xg_release) from fct_shot_xg").fetchall()
    return None if published_release in (None, switch.release_name) else switch


def find_interrupted_switch(home: Home) -> Switch | None:
    """Return the last switch if its command did not finish, even if a build has published it."""
    marker = _get_marker_path(home)
    with duckdb.connect() as connection:
        switch = read_last_switch(home, connection)
    if switch and marker.exists() and marker.read_text("utf-8") == str(switch.entry):
        return switch
    try:
        with duckdb.connect(home.marts_path, read_only=True) as marts:
            return find_unpublished_switch(home, marts)
    except duckdb.Error:
        # The marts are absent, damaged or locked, and the next publish replaces them.
        return None


def mark_switch_started(home: Home, entry: int) -> None:
    """Record, before the promotion log gains `entry`, that its command has not finished."""
    write_text_atomically(_get_marker_path(home), str(entry))


def mark_switch_finished(home: Home) -> None:
    _get_marker_path(home).unlink(missing_ok=True)


def _get_marker_path(home: Home) -> Path:
    return home.fits_directory / "xg" / "unfinished_entry.txt"
