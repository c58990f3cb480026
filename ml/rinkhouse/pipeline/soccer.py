"""Updating the soccer marts on demand, before a `scorers` command reads them."""

from contextlib import ExitStack

from duckdb import DuckDBPyConnection

from rinkhouse.core.console import print_message
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import list_table_files, read_columns
from rinkhouse.pipeline.build import BuildScope, run_build
from rinkhouse.soccer.step import STEP
from rinkhouse.warehouse.connections import list_published_tables, open_marts


def refresh_and_open_marts(home: Home) -> DuckDBPyConnection:
    """Build the stale soccer marts of `home`, and open the marts. Hockey marts are not built."""
    if not _has_squads(home):
        raise RinkhouseError(
            f"{home.root} has no soccer squads. Import results, goalscorers and squads with "
            "`rinkhouse import`, or try `rinkhouse demo`."
        )
    with ExitStack() as stack:
        try:
            stack.enter_context(home.acquire_write_lock())
        except (RinkhouseError, PermissionError):
            if not home.marts_path.exists() or not _has_published_forecast(home):
                raise
            print_message(f"{home.root} is locked or read-only. Showing what was last published.")
        else:
            run_build(home, BuildScope([STEP], tag="soccer"))
    return open_marts(home)


def _has_squads(home: Home) -> bool:
    """Return whether `home` has a squad row that `files remove` has not withdrawn."""
    paths = list_table_files(home, "soccer_squad")
    return any(read_columns(path, "revision").num_rows for path in paths)


def _has_published_forecast(home: Home) -> bool:
    with open_marts(home) as marts:
        return "mart_soccer_forecast" in list_published_tables(marts)
