"""The `rinkhouse` command. Each command imports its dependencies lazily, for a fast start-up."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from rinkhouse.cli import (
    build,
    demo,
    experiment,
    export,
    files,
    game,
    ingest,
    init,
    players,
    query,
    report,
    soccer,
    xg,
)
from rinkhouse.cli.help_layout import TaskGroup, WrappingGroup
from rinkhouse.core.console import print_message
from rinkhouse.core.errors import RinkhouseError

app = typer.Typer(
    cls=TaskGroup,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (demo, init, ingest, build, query, export, report, game, xg, experiment, players):
    app.add_typer(commands.app)
app.add_typer(files.app, name="files", cls=WrappingGroup)
app.add_typer(soccer.app, name="scorers", cls=WrappingGroup)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print(f"rinkhouse {version('rinkhouse')}")
        raise typer.Exit


@app.callback()
def _parse_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """NHL play-by-play in; expected goals, player ratings and win probability out.

    Everything is kept in $RINKHOUSE_HOME, by default ./data.

    \b
    Examples:
      rinkhouse demo
      rinkhouse fetch --season 20242025 && rinkhouse build
      rinkhouse sql "from mart_team_season where strength = '5v5'"
    """


def _is_libomp_missing(error: ValueError) -> bool:
    """Return whether `error` is XGBoost's failure to load macOS's OpenMP runtime."""
    # XGBoostError cannot be imported then. Its advice names libomp whatever the loader's error.
    loader_message = str(error).partition("Error message(s):")[2]
    return type(error).__name__ == "XGBoostError" and "libomp.dylib" in loader_message


def main() -> None:
    # dbt and the large imports create millions of long-lived objects, so collect garbage rarely.
    gc.set_threshold(100_000, 50, 100)
    # NumPy and SciPy each start a BLAS thread pool, and the two contend on small matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="rinkhouse")
    except (RinkhouseError, OSError) as error:
        print_message(f"rinkhouse: {error}")
        sys.exit(1)
    except ValueError as error:
        if not _is_libomp_missing(error):
            raise
        print_message("rinkhouse: XGBoost needs OpenMP. Install it with `brew install libomp`.")
        sys.exit(1)
    except RuntimeError as error:
        # DuckDB reports Ctrl-C as this RuntimeError.
        if str(error) != "Query interrupted":
            raise
        sys.exit(130)
