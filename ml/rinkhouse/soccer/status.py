"""The soccer line of `rinkhouse status`."""

from collections.abc import Iterator

import duckdb

from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import list_published_tables
from rinkhouse.warehouse.step import StatusItem


def collect_status(home: Home, marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    """Yield the counts of forecasts and problems in `marts`, if it has any tournament."""
    if "mart_soccer_tournament" not in list_published_tables(marts):
        return
    [(forecast_count, tournament_count, problem_count)] = marts.sql("""
        select count_if(has_forecast), count(*), (select count(*) from mart_soccer_problem)
        from mart_soccer_tournament
    """).fetchall()
    if tournament_count:
        yield StatusItem(
            "Soccer",
            f"forecasts for {forecast_count} of {tournament_count} tournaments, and "
            f"{problem_count:,} rows in mart_soccer_problem",
        )
