"""Reading raw/: the stored files and their rows, excluding withdrawn revisions.

Batches are immutable. A revision is withdrawn when a later batch lists it in `withdrawal.parquet`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

FILE_TABLE, WITHDRAWAL_TABLE = "file", "withdrawal"
FILE_SCHEMA = pa.schema(
    {
        "revision": pa.int64(),
        "sha256": pa.string(),
        "rows_sha256": pa.string(),
        "kind": pa.string(),
        "name": pa.string(),
        "imported_at": pa.timestamp("us"),
    }
)
WITHDRAWAL_SCHEMA = pa.schema({"revision": pa.int64(), "withdrawn_at": pa.timestamp("us")})
FILE_ID_LENGTH = 12


@dataclass(frozen=True)
class StoredFile:
    """A row of `raw.file`. `imported_at` is in UTC."""

    revision: int
    sha256: str
    rows_sha256: str
    kind: str
    name: str
    imported_at: datetime

    @property
    def file_id(self) -> str:
        return self.sha256[:FILE_ID_LENGTH]


def list_table_files(home: Home, table: str) -> list[Path]:
    """Return the Parquet files of the raw table named `table`, oldest batch first."""
    paths = (batch_directory / f"{table}.parquet" for batch_directory in home.list_batches())
    return [path for path in paths if path.exists()]


def list_data_tables(batch_directory: Path) -> list[str]:
    """Return the names of the tables in `batch_directory` that hold parsed rows."""
    names = {path.stem for path in batch_directory.glob("*.parquet") if path.stem.isidentifier()}
    return sorted(names - {FILE_TABLE, WITHDRAWAL_TABLE})


def read_columns(path: Path, *columns: str) -> pa.Table:
    """Read `columns` (default: all) of the batch table at `path`, excluding withdrawn revisions."""
    raw_directory = path.parent.parent
    withdrawn_revisions = _read_withdrawn_revisions(
        raw_directory, frozenset(raw_directory.iterdir())
    )
    rows = _read_parquet(path, columns)
    if len(withdrawn_revisions):
        revisions = _read_parquet(path, ["revision"])["revision"]
        return rows.filter(pc.invert(pc.is_in(revisions, withdrawn_revisions)))
    return rows


def list_stored_files(home: Home, include_withdrawn: bool = False) -> list[StoredFile]:
    """Return the files of `home` by ascending revision, without withdrawn ones by default."""
    read_table = _read_parquet if include_withdrawn else read_columns
    return [
        StoredFile(**row)
        for path in list_table_files(home, FILE_TABLE)
        for row in read_table(path).to_pylist()
    ]


def _read_withdrawn_revisions(raw_directory: Path, listing: frozenset[Path]) -> pa.Array:
    """Return all withdrawn revisions. `listing` is only a cache key: batches are immutable."""
    paths = list_table_files(Home(raw_directory.parent), WITHDRAWAL_TABLE)
    revisions = [
        revision for path in paths for revision in _read_parquet(path)["revision"].to_pylist()
    ]
    return pa.array(revisions, pa.int64())


def _read_parquet(path: Path, columns: Sequence[str] = ()) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            return file.read(columns or None)
    except (pa.ArrowInvalid, OSError) as error:
        raise RinkhouseError(
            f"{path} is damaged ({error}). Restore it from a backup, or move its directory out of "
            "the home and import the files.tar.zst inside."
        ) from error
