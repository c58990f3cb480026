"""Reads and writes the model files of a home."""

from pathlib import Path

import msgspec

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.xg.model import XgModel


def get_model_path(home: Home, version: str) -> Path:
    return home.fits_directory / "xg" / "models" / f"{version}.msgpack"


def read_model(home: Home, version: str) -> XgModel | None:
    """Return the stored model `version`, or None if there is none."""
    path = get_model_path(home, version)
    if not path.exists():
        return None
    try:
        return XgModel.from_bytes(path.read_bytes())
    except msgspec.DecodeError as error:
        raise RinkhouseError(f"{path} is damaged ({error}). Delete it to refit it.") from error


def write_model(home: Home, model: XgModel) -> None:
    with replace_atomically(get_model_path(home, model.version)) as temp_path:
        temp_path.write_bytes(model.serialize_to_bytes())
