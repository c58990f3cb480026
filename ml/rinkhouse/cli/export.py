"""`rinkhouse export`: write the published tables to files."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rinkhouse.core.home import Home

app = typer.Typer()


class ExportFormat(StrEnum):
    parquet = "parquet"
    csv = "csv"


@app.command()
def export(
    directory: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="The output directory. Default: export/ in the home."),
    ] = None,
    file_format: Annotated[
        ExportFormat, typer.Option("--format", case_sensitive=False)
    ] = ExportFormat.parquet,
    tables: Annotated[
        list[str] | None,
        typer.Option(
            "--table", metavar="NAME", help="A table to export. Default: all. Repeatable."
        ),
    ] = None,
) -> None:
    """Write the published tables as Parquet or CSV, one file per table.

    In CSV, text that a spreadsheet would run as a formula is prefixed with an apostrophe.

    \b
    Examples:
      rinkhouse export
      rinkhouse export sheets --format csv --table mart_skater_season
    """
    from rinkhouse.warehouse.connections import open_marts
    from rinkhouse.warehouse.export import export_tables

    home = Home.from_environment()
    with open_marts(home) as marts:
        for path in export_tables(
            marts, directory or home.root / "export", file_format, tables or []
        ):
            print(path, flush=True)
