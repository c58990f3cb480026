"""Withdrawing imported files, selected by id or by name."""

import re
from collections.abc import Sequence
from contextlib import closing

from rinkhouse.core.console import escape_control_characters
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import StoredFile, list_stored_files
from rinkhouse.landing.raw_store import RawStore

_ID_PREFIX = re.compile(r"[0-9a-f]{6,64}", re.IGNORECASE)


def remove_files(home: Home, selectors: Sequence[str]) -> list[StoredFile]:
    """Withdraw all the selected files or none, and return those that were not already withdrawn.

    A selector is a file id, a file name, or the name of a directory or archive that held files.
    """
    if not home.list_batches():
        raise RinkhouseError(f"{home.root} has no imported files.")
    with home.acquire_write_lock():
        active_files = list_stored_files(home)
        all_files = list_stored_files(home, include_withdrawn=True)
        selected: dict[int, StoredFile] = {}
        for selector in selectors:
            matches = _select_files(active_files, selector)
            if not matches and not any(_is_selected(file, selector) for file in all_files):
                raise RinkhouseError(
                    f"No imported file has the id or name {escape_control_characters(selector)}. "
                    "Nothing was removed. `rinkhouse files list` shows the ids."
                )
            selected |= {file.revision: file for file in matches}
        if selected:
            with closing(RawStore(home)) as store:
                store.withdraw_files(selected.values())
        # An emptied home may switch between simulated and real data only if it has no fits.
        if len(selected) == len(active_files) and not home.fits_directory.exists():
            home.mark_simulated(None)
    return list(selected.values())


def _select_files(files: Sequence[StoredFile], selector: str) -> list[StoredFile]:
    matches = [file for file in files if _is_selected(file, selector)]
    direct_matches = [file for file in matches if not _is_inside(file, selector)]
    if len(direct_matches) > 1:
        file_ids = ", ".join(file.file_id for file in direct_matches)
        raise RinkhouseError(
            f"{escape_control_characters(selector)} matches {len(direct_matches)} files, "
            f"oldest first: {file_ids}. Nothing was removed. Pass the ids to remove."
        )
    return matches


def _is_selected(file: StoredFile, selector: str) -> bool:
    is_id = _ID_PREFIX.fullmatch(selector) and file.sha256.startswith(selector.lower())
    return bool(is_id) or file.name == selector or _is_inside(file, selector)


def _is_inside(file: StoredFile, container: str) -> bool:
    container = container.rstrip("/\\")
    return bool(container) and file.name.startswith(
        tuple(container + separator for separator in "/\\#")
    )
