"""Terminal output of `files list`."""

from rinkhouse.core.console import print_message, print_table
from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import list_stored_files
from rinkhouse.landing.overlaps import find_overlaps


def print_file_list(home: Home, search_text: str) -> None:
    """Print a row for each stored file of `home` that has `search_text` in any cell."""
    files = {file.revision: file for file in list_stored_files(home)}
    overlaps = find_overlaps(home, files.keys())
    rows = []
    for revision, file in files.items():
        newest_revision = max([revision, *overlaps.conflicts[revision]])
        row = (
            file.file_id,
            file.kind,
            overlaps.contents.get(revision, "rows: 0"),
            f"{file.imported_at:%Y-%m-%d %H:%M:%S}",
            files[newest_revision].file_id if newest_revision > revision else "",
            file.name,
        )
        if any(search_text.casefold() in cell.casefold() for cell in row):
            rows.append(row)
    if rows:
        print_table(["id", "kind", "content", "imported_utc", "newer_version", "name"], rows)
    elif search_text:
        print_message(f"{home.root} has no imported files that match {search_text!r}.")
    else:
        print_message(f"{home.root} has no imported files.")
