"""`rinkhouse status` and `sql`, which read the published marts."""

import signal
import sys
from typing import Annotated

import typer

from rinkhouse.core.console import handle_interrupt
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

app = typer.Typer()


@app.command()
def status(
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 unless last night is complete.")
    ] = False,
) -> None:
    """Show what is loaded, stale or faulty, and whether last night is complete.

    \b
    Examples:
      rinkhouse status
      rinkhouse fetch && rinkhouse build && rinkhouse status --check
    """
    from rinkhouse.cli.render.status import print_status, print_unpublished_status
    from rinkhouse.pipeline.status import read_status

    home = Home.from_environment()
    if not home.marts_path.exists() and not check:
        print_unpublished_status(home)
        return
    report = read_status(home)
    print_status(home, report)
    if check and report.incomplete_topics:
        raise RinkhouseError(f"Last night is not complete: {report.incomplete_topics}.")


@app.command()
def sql(
    query: Annotated[str, typer.Argument(help="The SQL, or - to read it from standard input.")],
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Query the published marts.

    \b
    Examples:
      rinkhouse sql "show tables"
      rinkhouse sql "from mart_goalie_season where strength = 'all'" --csv > goalies.csv
    """
    import duckdb

    from rinkhouse.cli.render.relation import print_relation
    from rinkhouse.warehouse.connections import open_marts

    # A long query may not return control to Python, so SIGINT must terminate the process directly.
    with open_marts(Home.from_environment()) as marts, handle_interrupt(signal.SIG_DFL):
        try:
            result = marts.sql(sys.stdin.read() if query == "-" else query)
            if result is not None:
                print_relation(result, as_csv=csv)
        except duckdb.Error as error:
            raise RinkhouseError(
                f'{error}\nTo list the tables: rinkhouse sql "show tables"'
            ) from error
