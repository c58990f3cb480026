"""`rinkhouse import` and `rinkhouse fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from rinkhouse.core.console import print_message
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

app = typer.Typer()


@app.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
) -> None:
    """Import saved files, directories and archives, recognised by their content.

    It reads the NHL's play-by-play, shift charts, rosters, players, schedules and HTML time-on-ice
    reports, and corrections and soccer tables as CSV or .xlsx. They may be inside zip, tar, gz,
    xz, bz2 and zst files, and one JSON file may hold several responses. A chart with incomplete
    shifts never replaces a complete one.

    A file that you name takes effect even if it was imported before. Within one command, the
    newest modification time wins. `rinkhouse files remove` undoes an import.

    \b
    Examples:
      rinkhouse import ~/Downloads/nhl
      rinkhouse import 20232024.tar.xz corrections.csv && rinkhouse build
    """
    from rinkhouse.cli.render import import_summary
    from rinkhouse.landing import importer

    home = Home.from_environment()
    summary = importer.import_paths(home, paths)
    import_summary.print_import_summary(home, summary, import_summary.build_retry_hint(summary))
    if summary.imported or summary.resolution.restored:
        print_message("Run `rinkhouse build` to update the marts.")
    elif not summary.already_stored_count and set(summary.skipped) <= {importer.UNRELATED_KIND}:
        has_home = any(home.root.is_relative_to(path.resolve()) for path in paths)
        exclusion = f" outside the home {home.root}, which is skipped" if has_home else ""
        raise RinkhouseError(
            f"Found no data in {', '.join(map(str, paths))}{exclusion}. "
            "`rinkhouse import --help` lists what it reads."
        )


@app.command()
def fetch(
    seasons: Annotated[
        list[int] | None,
        typer.Option("--season", metavar="SEASON", help="A season, like 20242025. Repeatable."),
    ] = None,
    game_ids: Annotated[
        list[int] | None,
        typer.Option("--game", metavar="ID", help="A game, even if it is loaded. Repeatable."),
    ] = None,
) -> None:
    """Download what is new or revised from the NHL: by default, in the current season.

    It downloads finished regular-season and playoff games with their shifts, the schedule, rosters,
    and the players that rosters omit. Recent games and games with missing or incomplete shifts are
    requested again, and an interrupted run resumes. $RINKHOUSE_API_URL replaces the scheme and host
    of every request.

    \b
    Examples:
      rinkhouse fetch && rinkhouse build
      rinkhouse fetch --season 20232024 --season 20242025
      rinkhouse fetch --game 2023020417
    """
    from rinkhouse.cli.render import import_summary
    from rinkhouse.landing.nhl import fetcher

    home = Home.from_environment()
    result = fetcher.fetch_games(home, seasons or [], game_ids or [])
    import_summary.print_fetch_summary(home, result)
