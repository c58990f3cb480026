"""The home: the directory of a user's data, with its format version and its write lock."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from rinkhouse.core.atomic_write import write_text_atomically
from rinkhouse.core.errors import RinkhouseError

INITIAL_FORMAT_VERSION = 1
FORMAT_VERSION = 2
"""A home gets format 2 at its first `files remove`, because format 1 readers ignore removals."""

# The stems of fits/<table>/*.parquet. Any other file there is ignored, such as `._all` or a sync
# tool's conflicted copy. macros/create_source_views.sql has the same pattern.
FIT_PART_PATTERN = re.compile(
    r"(?!\._|Copy of )(all|\d{8}(-\d{6}|-unplayed)?|.+-\d+-\d{8}|.+-[0-9a-f]{16})"
)

_locked_roots: set[Path] = set()


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def from_environment(cls, default: str = "data") -> "Home":
        """Return the home at `$RINKHOUSE_HOME`, which plain dbt also reads, or at `default`."""
        home = cls(Path(os.environ.get("RINKHOUSE_HOME") or default).resolve())
        home.check_format()
        return home

    @property
    def raw_directory(self) -> Path:
        return self.root / "raw"

    def list_batches(self) -> list[Path]:
        """Return raw/'s batch directories, oldest first, excluding copies made by sync tools."""
        batches = (path for path in self.raw_directory.glob("[0-9]*") if path.name.isdecimal())
        return sorted(batches, key=lambda path: int(path.name))

    @property
    def fits_directory(self) -> Path:
        return self.root / "fits"

    def list_fit_parts(self, table: str = "*") -> list[Path]:
        """Return the Parquet files of `fits.<table>`, or of every table, excluding stray files."""
        return [
            path
            for path in sorted(self.fits_directory.glob(f"{table}/*.parquet"))
            if path.parent.name.isidentifier() and FIT_PART_PATTERN.fullmatch(path.stem)
        ]

    @property
    def warehouse_path(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def marts_path(self) -> Path:
        return self.root / "marts.duckdb"

    @property
    def report_directory(self) -> Path:
        return self.root / "report"

    @property
    def cache_directory(self) -> Path:
        """Working files that are safe to delete."""
        return self.root / ".cache"

    @property
    def _metadata_path(self) -> Path:
        # Inside raw/, so that a backup of raw/ and fits/ includes it.
        return self.raw_directory / "home.json"

    def _read_metadata(self) -> dict[str, Any]:
        if not self._metadata_path.exists():
            return {"format": INITIAL_FORMAT_VERSION}
        try:
            return json.loads(self._metadata_path.read_bytes())
        except ValueError as error:
            raise RinkhouseError(
                f"{self._metadata_path} is damaged ({error}). Restore it."
            ) from error

    def check_format(self) -> None:
        home_format = self._read_metadata()["format"]
        if home_format > FORMAT_VERSION:
            raise RinkhouseError(
                f"{self.root} has format {home_format}, and this rinkhouse reads up to format "
                f"{FORMAT_VERSION}. Nothing was changed. Upgrade rinkhouse to open it."
            )

    @property
    def is_simulated(self) -> bool | None:
        """Whether the home's games are simulated, or None before it has any."""
        return self._read_metadata().get("simulated")

    def mark_simulated(self, simulated: bool | None) -> None:
        write_text_atomically(
            self._metadata_path, json.dumps(self._read_metadata() | {"simulated": simulated})
        )

    def require_removal_format(self) -> None:
        """Make releases that would read removed files reject this home."""
        write_text_atomically(
            self._metadata_path, json.dumps(self._read_metadata() | {"format": FORMAT_VERSION})
        )

    @contextmanager
    def acquire_write_lock(self) -> Iterator[None]:
        """Take the home's exclusive lock, creating the home if needed. The lock is reentrant."""
        from filelock import FileLock, Timeout

        if self.root in _locked_roots:
            yield
            return
        self.check_format()
        self.cache_directory.mkdir(parents=True, exist_ok=True)
        holder_path = self.cache_directory / "writer.txt"
        lock = FileLock(self.root / ".lock", blocking=False, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            holder = holder_path.read_text("utf-8") if holder_path.exists() else "another process"
            raise RinkhouseError(
                f"{self.root} is held by {holder}. Try again when it ends."
            ) from None
        _locked_roots.add(self.root)
        try:
            command = shlex.join([Path(sys.argv[0]).name, *sys.argv[1:4]])
            since = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
            holder_path.write_text(f"`{command}` (process {os.getpid()}, since {since})", "utf-8")
            if not self._metadata_path.exists():
                write_text_atomically(self._metadata_path, json.dumps(self._read_metadata()))
            yield
        finally:
            _locked_roots.remove(self.root)
            lock.release()
