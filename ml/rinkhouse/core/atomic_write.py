"""Atomic replacement of files and directories."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path for a file or a new directory, and on success rename it to `path`."""
    staging_directory = path.with_name(f".{path.name}.partial")
    shutil.rmtree(staging_directory, ignore_errors=True)
    staging_directory.mkdir(parents=True)
    temp_path = staging_directory / "draft"
    try:
        yield temp_path
        for written_path in temp_path.rglob("*") if temp_path.is_dir() else [temp_path]:
            if written_path.is_file():
                with written_path.open("r+b") as file:
                    os.fsync(file.fileno())
        temp_path.replace(path)
    finally:
        shutil.rmtree(staging_directory, ignore_errors=True)


def write_text_atomically(path: Path, text: str) -> None:
    with replace_atomically(path) as temp_path:
        temp_path.write_text(text, encoding="utf-8")
