"""Collects what a home has, what it lacks and what is wrong with it, from the published marts."""

import glob
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import duckdb

from rinkhouse.core.home import Home
from rinkhouse.pipeline.steps import STEPS
from rinkhouse.warehouse.connections import open_marts, quote_literal
from rinkhouse.warehouse.step import StatusItem

# A game that was scheduled to start more than this long ago should have been fetched.
MAX_GAME_HOURS = 8
MAX_LISTED_GAMES = 5

Rows = list[tuple[Any, ...]]

_SEASON_QUERY = """
    select season, count_if(game_type = 'regular'), count_if(game_type = 'playoff'),
        count_if(not has_shifts), min(game_date), max(game_date)
    from dim_game group by all order by all
"""
_FAULT_QUERY = "select severity, fault, count(*) from mart_data_quality group by all order by all"


@dataclass
class StatusReport:
    items: list[StatusItem]
    season_rows: Rows = field(default_factory=list)
    """For each season: its regular, playoff and shiftless game counts, and first and last date."""
    fault_rows: Rows = field(default_factory=list)
    """For each severity and fault: the number of games that have it."""

    @property
    def incomplete_topics(self) -> str:
        return ", ".join(item.topic.lower() for item in self.items if item.is_incomplete)


def read_status(home: Home) -> StatusReport:
    """Read the marts. After `build --through`, some of the tables are absent and are skipped."""
    with open_marts(home) as marts:
        published_at = dict(marts.sql("from mart_publication").fetchall())
        report = StatusReport(list(_check_publication(home, marts, published_at)))
        if "dim_game" in published_at:
            report.season_rows = marts.sql(_SEASON_QUERY).fetchall()
            report.items += _summarize_games(home, marts)
        if "mart_schedule" in published_at:
            report.items += _check_unloaded_games(home, marts)
        if "dim_game" in published_at:
            report.items += _check_missing_shifts(marts)
        if "mart_data_quality" in published_at:
            report.fault_rows = marts.sql(_FAULT_QUERY).fetchall()
        for step in STEPS:
            if step.collect_status:
                report.items += step.collect_status(home, marts)
    return report


def _check_publication(
    home: Home, marts: duckdb.DuckDBPyConnection, published_at: dict[str, datetime]
) -> Iterator[StatusItem]:
    oldest, newest = min(published_at.values()), max(published_at.values())
    yield StatusItem("Published", f"{newest:%Y-%m-%d %H:%M:%S} UTC, {len(published_at)} tables")
    if changed_count := count_changed_files(home, marts, since=oldest):
        text = f"{changed_count:,} imported or removed since the last whole build."
        yield StatusItem("New files", f"{text} Run `rinkhouse build`.", is_incomplete=True)
    if "dim_game" in published_at and "fct_win_probability" not in published_at:
        text = "the last build was partial. Run `rinkhouse build`."
        yield StatusItem("Unbuilt", text, is_incomplete=True)


def count_changed_files(home: Home, db: duckdb.DuckDBPyConnection, since: datetime) -> int:
    """Count the files imported, restored or removed after `since`, which is in UTC.

    This uses DuckDB and not `landing.catalog`, because importing pyarrow would slow `status` down.
    """

    def read_raw_table(name: str) -> str | None:
        paths = [batch / f"{name}.parquet" for batch in home.list_batches()]
        patterns = [quote_literal(glob.escape(str(path))) for path in paths if path.exists()]
        if not patterns:
            return None
        return f"read_parquet([{', '.join(patterns)}], hive_partitioning = false)"

    files, withdrawals = read_raw_table("file"), read_raw_table("withdrawal")
    if not files:
        return 0
    condition = f"imported_at > '{since}'"
    if withdrawals:
        withdrawn = f"select revision from {withdrawals} where withdrawn_at > '{since}'"
        condition += f" or revision in ({withdrawn})"
    return db.sql(f"select count(distinct sha256) from {files} where {condition}").fetchall()[0][0]


def _summarize_games(home: Home, marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    [(game_count, last_date)] = marts.sql(
        "select count(*), max(game_date) from dim_game"
    ).fetchall()
    if game_count:
        kind = "simulated" if home.is_simulated else "real"
        yield StatusItem("Games", f"{game_count:,} {kind}, the latest on {last_date}")


def _check_unloaded_games(home: Home, marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    games = marts.sql(f"""
        select game_id, season from mart_schedule
        where state = 'not loaded' or state = 'scheduled' and {not home.is_simulated}
            and start_time_utc + interval {MAX_GAME_HOURS} hour < make_timestamp(epoch_us(now()))
        order by game_date desc, game_id desc
    """).fetchall()
    if games:
        text = f"{_format_game_ids(games)} should have finished. {_format_fetch_hint(games)}"
        yield StatusItem("Not loaded", text, is_incomplete=True)


def _check_missing_shifts(marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    games = marts.sql("""
        select game_id, season, game_date = (select max(game_date) from dim_game)
        from dim_game where not has_shifts order by game_date desc, game_id desc
    """).fetchall()
    if games:
        _, _, is_on_latest_date = games[0]
        text = f"{_format_game_ids(games)}. {_format_fetch_hint(games)}"
        yield StatusItem("No shifts", text, is_incomplete=is_on_latest_date)


def _format_game_ids(games: Rows) -> str:
    """List the first MAX_LISTED_GAMES ids, and count the rest."""
    listed_ids = ", ".join(str(game_id) for game_id, *_ in games[:MAX_LISTED_GAMES])
    unlisted_count = len(games) - MAX_LISTED_GAMES
    return f"{listed_ids} and {unlisted_count:,} more" if unlisted_count > 0 else listed_ids


def _format_fetch_hint(games: Rows) -> str:
    seasons = sorted({season for _, season, *_ in games})
    return "To try again: rinkhouse fetch " + " ".join(f"--season {season}" for season in seasons)
