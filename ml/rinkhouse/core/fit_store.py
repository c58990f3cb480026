"""Fit outputs for dbt to read. The source `fits.<table>` is the files `fits/<table>/*.parquet`."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.fingerprint import get_package_version
from rinkhouse.core.home import FIT_PART_PATTERN, Home

# The Parquet metadata key under which every format version stores the fingerprint.
_FINGERPRINT_KEY = b"key"


def get_partition_path(home: Home, table: str, partition: str = "all") -> Path:
    return home.fits_directory / table / f"{partition}.parquet"


def write_partition(
    home: Home, table: str, frame: pd.DataFrame, partition: str = "all", fingerprint: str = ""
) -> None:
    """Replace one partition, recording `fingerprint` and the package version in its metadata."""
    if not FIT_PART_PATTERN.fullmatch(partition):
        raise ValueError(f"partition {partition!r} must match FIT_PART_PATTERN to be read back")
    metadata = {_FINGERPRINT_KEY: fingerprint, b"package_version": get_package_version()}
    rows = pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata(metadata)
    with replace_atomically(get_partition_path(home, table, partition)) as temp_path:
        pq.write_table(rows, temp_path, compression="zstd")


def prune_partitions(home: Home, table: str, retained: Collection[str]) -> None:
    """Delete every partition of `table` that is not in `retained`."""
    for path in home.list_fit_parts(table):
        if path.stem not in retained:
            path.unlink()


def read_table(home: Home, table: str, partition: str | None = None) -> pd.DataFrame:
    """Read one partition, or all. The frame has no rows or columns before the first write."""
    paths = [path for path in home.list_fit_parts(table) if partition in (None, path.stem)]
    frames = [pq.read_table(path).to_pandas() for path in paths]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()


def is_current(home: Home, table: str, fingerprint: str, partition: str = "all") -> bool:
    """Return whether the partition exists and was written with `fingerprint`."""
    path = get_partition_path(home, table, partition)
    return path.exists() and pq.read_schema(path).metadata[_FINGERPRINT_KEY].decode() == fingerprint
