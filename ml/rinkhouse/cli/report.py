"""`rinkhouse report`."""

import typer

from rinkhouse.core.home import Home

app = typer.Typer()


@app.command()
def report() -> None:
    """Write a static site of leader boards, players, teams and games, and print its path.

    It shows the marts as last published, and opens in a browser with no server or network.

    \b
    Example:
      rinkhouse build && rinkhouse report
    """
    from rinkhouse.report.site import write_site

    print(write_site(Home.from_environment()))
