"""`rinkhouse files`: list imported files, and remove them."""

from typing import Annotated

import typer

from rinkhouse.core.console import print_message
from rinkhouse.core.home import Home

app = typer.Typer(no_args_is_help=True, help="List imported files, or remove them.")


@app.command("list")
def list_files(
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="List only the rows that contain this text.")
    ] = "",
) -> None:
    """List each imported or fetched file and what it contributes, oldest first.

    `newer_version` is the id of the latest file that has different rows for some of its records.

    \b
    Examples:
      rinkhouse files list
      rinkhouse files list 2023020417
      rinkhouse files list correction
    """
    from rinkhouse.cli.render.file_list import print_file_list

    print_file_list(Home.from_environment(), text)


@app.command("remove")
def remove_files(
    selectors: Annotated[
        list[str],
        typer.Argument(
            metavar="ID...",
            help="An id or name from `files list`, or the directory or archive in such names.",
        ),
    ],
) -> None:
    """Withdraw imported files, so that the versions they replaced take effect again.

    The next build updates the marts. To undo a removal, import the file again.

    \b
    Examples:
      rinkhouse files remove 3f9a1c07be42 && rinkhouse build
      rinkhouse files remove corrections.csv 20182019.tar.xz
    """
    from rinkhouse.cli.render import import_summary
    from rinkhouse.landing import removal

    removed_files = removal.remove_files(Home.from_environment(), selectors)
    import_summary.print_removal_summary(removed_files)
    if removed_files:
        print_message("Run `rinkhouse build` to update the marts.")
