"""Locations of the xG registry's files in a home."""

from pathlib import Path

from rinkhouse.core.home import Home


def get_release_path(home: Home, name: str) -> Path:
    """Return the file that holds the recipe and pinned models of the release `name`."""
    return home.fits_directory / "xg" / "releases" / f"{name}.json"
