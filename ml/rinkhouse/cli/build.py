"""`rinkhouse build` and `publish`."""

from enum import StrEnum
from typing import Annotated

import typer

from rinkhouse.core.home import Home

app = typer.Typer()


class BuildStage(StrEnum):
    features = "features"
    xg = "xg"


@app.command()
def build(
    through: Annotated[BuildStage | None, typer.Option(help="Stop after this step.")] = None,
    full_refresh: Annotated[
        bool, typer.Option("--full-refresh", help="Rebuild every table. Pinned xG stays.")
    ] = False,
) -> None:
    """Bring every table up to date, and publish.

    \b
    Examples:
      rinkhouse build
      rinkhouse build --through features
    """
    from rinkhouse.pipeline.build import FULL_BUILD, SCOPES_BY_THROUGH, run_build

    scope = SCOPES_BY_THROUGH[through] if through else FULL_BUILD
    run_build(Home.from_environment(), scope, full_refresh)


@app.command()
def publish() -> None:
    """Publish what `dbt build` made, once its tests pass. Fits nothing.

    \b
    Example:
      dbt build && rinkhouse publish
    """
    from rinkhouse.pipeline.build import BuildScope, run_build

    run_build(Home.from_environment(), BuildScope(steps=[]))
