"""`rinkhouse init`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command("init")
def initialize_project(
    directory: Annotated[Path, typer.Argument(help="The project's directory. It may exist.")],
) -> None:
    """Create your own dbt project, with rinkhouse as a package.

    Inside it, `dbt build` and `rinkhouse build` build your models with ours. It changes no existing
    file, so run it again in a new clone or a new environment.

    \b
    Example:
      rinkhouse init my_project && cd my_project
    """
    from rinkhouse.cli.render.init import print_init_summary
    from rinkhouse.warehouse.scaffold import create_project

    print_init_summary(directory, create_project(directory))
