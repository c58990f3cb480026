"""Renders the static site from the published marts, and swaps it for the previous one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import jinja2
from filelock import FileLock, Timeout

from rinkhouse.core.console import show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.report.datasets import (
    PARTITION_COUNT,
    Query,
    read_queries,
    write_constant,
    write_rows,
)
from rinkhouse.report.glossary import ColumnCatalog
from rinkhouse.report.pages import PAGES
from rinkhouse.warehouse.connections import list_published_tables, open_marts

REPORT_PACKAGE_DIRECTORY = Path(__file__).parent
# Only a directory that contains this file was written by this module and may be replaced.
MARKER_FILE = "assets/rinkhouse.css"


def write_site(home: Home) -> Path:
    """Replace the site in `home`, and return the path of its index page."""
    with open_marts(home) as marts, _replace_site_atomically(home) as new_site:
        try:
            _render_site(marts, new_site, bool(home.is_simulated))
        except duckdb.Error as error:
            raise RinkhouseError(
                f"{home.marts_path} does not have the schema that the report expects, "
                f"so the site is unchanged: {error}\nRun `rinkhouse build`, then rerun the report."
            ) from error
    return home.report_directory / "index.html"


def _render_site(marts: duckdb.DuckDBPyConnection, directory: Path, is_simulated: bool) -> None:
    published = set(list_published_tables(marts))
    glossary = ColumnCatalog(marts)

    def is_built(query: Query) -> bool:
        return published.issuperset(query.tables)

    def fetch_rows(query: Query) -> list[tuple[object, ...]]:
        return marts.sql(query.sql).fetchall() if is_built(query) else []

    queries = {page: read_queries(page.name) for page in PAGES}
    choices = {page: fetch_rows(queries[page].pop("choices")) for page in PAGES}
    shared = {name: fetch_rows(query) for name, query in read_queries("shared").items()}
    shutil.copytree(
        REPORT_PACKAGE_DIRECTORY / "assets", directory / "assets", copy_function=shutil.copyfile
    )
    write_constant(directory / "data/shared.js", "SHARED", shared | {"words": glossary.words})
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(REPORT_PACKAGE_DIRECTORY / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    menu = [page for page in PAGES if choices[page] and not page.is_detail]
    with show_progress("Report", len(PAGES)) as advance:
        for page in PAGES:
            data_directory = directory / "data" / page.name
            partitions: set[int] = set()
            for name, query in queries[page].items():
                if is_built(query):
                    partitions |= write_rows(marts, data_directory, page, name, query, glossary)
            settings = {
                "choices": choices[page],
                "partitions": sorted(partitions),
                "partition_count": PARTITION_COUNT,
            }
            required_marts = {table for query in queries[page].values() for table in query.tables}
            write_constant(data_directory / "all.js", "PAGE", vars(page) | settings)
            html = templates.get_template(f"{page.name}.html").render(
                page=page,
                menu=menu,
                describe_columns=partial(_describe_columns, glossary, queries[page]),
                missing_marts=sorted(required_marts - published),
                has_players=bool(shared["players"]),
                is_simulated=is_simulated,
                last_game=shared["last_game"],
            )
            (directory / f"{page.name}.html").write_text(html, encoding="utf-8")
            advance(1)


def _describe_columns(
    glossary: ColumnCatalog, queries: dict[str, Query], columns: str, query_name: str
) -> list[dict[str, Any]]:
    """Return the glossary entries of the space-separated `columns` of the query `query_name`."""
    tables = queries[query_name].tables
    return [glossary.describe_column(column, tables) for column in columns.split()]


@contextmanager
def _replace_site_atomically(home: Home) -> Iterator[Path]:
    """Yield an empty directory that replaces the site on success. A build may run concurrently."""
    site = home.report_directory.resolve()
    has_content = site.is_file() or (site.exists() and any(site.iterdir()))
    if has_content and not (site / MARKER_FILE).exists():
        raise RinkhouseError(f"{site} was not made by `rinkhouse report`. Move it, and try again.")
    staging = site.with_name(f".{site.name}.partial")
    new_site, old_site = staging / "new", staging / "old"

    def restore_and_clean_up() -> None:
        # The swap takes two renames. If it was interrupted between them, restore the old site.
        if old_site.exists() and not site.exists():
            old_site.rename(site)
        shutil.rmtree(staging, ignore_errors=True)

    try:
        lock = FileLock(home.cache_directory / "report.lock").acquire(blocking=False)
    except Timeout:
        raise RinkhouseError(
            f"Another process is writing {site}. Try again when it ends."
        ) from None
    with lock:
        restore_and_clean_up()
        try:
            new_site.mkdir(parents=True)
            yield new_site
            if site.exists():
                site.rename(old_site)
            new_site.rename(site)
        finally:
            restore_and_clean_up()
