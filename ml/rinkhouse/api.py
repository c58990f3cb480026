"""The functions that the package exports. They take no lock and write nothing to the home."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

if TYPE_CHECKING:
    from rinkhouse.xg.serving_model import ServingModel


def connect(home: str | os.PathLike[str] | None = None) -> duckdb.DuckDBPyConnection:
    """Return a read-only connection to the published marts.

    Args:
        home: The home directory. The default is `$RINKHOUSE_HOME`, or else `./data`.

    Raises:
        RinkhouseError: Nothing is published in `home`, or the marts cannot be opened.
    """
    path = _resolve_home(home).marts_path
    if not path.exists():
        raise RinkhouseError(
            f"{path} does not exist. Run `rinkhouse build`, or pass the directory that holds "
            "your games as `home`."
        )
    try:
        # DuckDB rejects a second connection to a file if its settings differ, so the default
        # settings let the caller also use `duckdb.connect(path, read_only=True)`.
        return duckdb.connect(path, read_only=True)
    except duckdb.Error as error:
        raise RinkhouseError(f"{path} cannot be opened read-only: {error}") from error


def load_xg_model(
    home: str | os.PathLike[str] | None = None, version: str | None = None
) -> "ServingModel":
    """Return a whole xG model, with its calibrator and top-up.

    Args:
        home: The home directory. The default is `$RINKHOUSE_HOME`, or else `./data`.
        version: A `model_version` of `fct_shot_xg`. The default is the one that scored the latest
            published game.

    Raises:
        RinkhouseError: No shot has a published xG, or `version` is not stored in `home`.
    """
    from rinkhouse.xg import serving_model

    if version is None:
        with connect(home) as marts:
            version = serving_model.get_published_version(marts)
    return serving_model.load_serving_model(_resolve_home(home), version)


def _resolve_home(directory: str | os.PathLike[str] | None) -> Home:
    if directory is None:
        return Home.from_environment()
    home = Home(Path(directory).expanduser().resolve())
    home.check_format()
    return home
