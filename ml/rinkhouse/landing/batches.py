"""Writing one batch directory of raw/, in a single atomic rename."""

import tarfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import (
    FILE_SCHEMA,
    FILE_TABLE,
    WITHDRAWAL_SCHEMA,
    WITHDRAWAL_TABLE,
    StoredFile,
    list_data_tables,
    list_table_files,
    read_columns,
)


@dataclass
class Batch:
    """The contents of one batch directory, buffered in memory until `write_batch`."""

    files: list[StoredFile] = field(default_factory=list)
    tar_members: list[bytes] = field(default_factory=list)
    tables: list[tuple[int, str, pa.Table]] = field(default_factory=list)
    """Each table's sort key (a game id, or 0), name and rows."""
    withdrawn_revisions: list[int] = field(default_factory=list)
    byte_count: int = 0


def pack_tar_member(name: str, data: bytes) -> bytes:
    """Return `data` as the compressed tar member `name`. Concatenated members form a .tar.zst."""
    header = tarfile.TarInfo(name)
    header.size = len(data)
    return _compress_bytes(b"".join([header.tobuf(), data, bytes(-len(data) % tarfile.BLOCKSIZE)]))


def _compress_bytes(data: bytes) -> bytes:
    return pa.Codec("zstd", 1).compress(data, asbytes=True)


def get_utc_now() -> datetime:
    """Return the current UTC time as a naive datetime, as raw/ stores it."""
    return datetime.now(UTC).replace(tzinfo=None)


def copy_rows(home: Home, new_revisions: Mapping[int, int]) -> list[tuple[int, str, pa.Table]]:
    """Return the rows of the revisions in the keys of `new_revisions`, relabelled as its values."""
    source_revisions = pa.array(new_revisions.keys(), pa.int64())
    target_revisions = pa.array(new_revisions.values(), pa.int64())
    tables = []
    for path in _find_table_files(home, new_revisions.keys()):
        rows = read_columns(path)
        rows = rows.filter(pc.is_in(rows["revision"], source_revisions))
        revisions = target_revisions.take(pc.index_in(rows["revision"], source_revisions))
        column_index = rows.schema.get_field_index("revision")
        tables.append((0, path.stem, rows.set_column(column_index, "revision", revisions)))
    return tables


def list_empty_tables(home: Home, revisions: Set[int]) -> list[tuple[int, str, pa.Table]]:
    """Return an empty copy of each table that has rows of `revisions`."""
    paths = _find_table_files(home, revisions)
    return [(0, path.stem, pq.read_schema(path).empty_table()) for path in paths]


def _find_table_files(home: Home, revisions: Set[int]) -> Iterator[Path]:
    def has_revisions(path: Path) -> bool:
        file_revisions = read_columns(path, "revision")["revision"].unique().to_pylist()
        return not revisions.isdisjoint(file_revisions)

    for index_path in filter(has_revisions, list_table_files(home, FILE_TABLE)):
        names = list_data_tables(index_path.parent)
        yield from filter(has_revisions, (index_path.with_stem(name) for name in names))


def write_batch(home: Home, batch_number: int, batch: Batch) -> None:
    """Write `batch` atomically as the directory raw/`batch_number` of `home`."""
    tables = defaultdict(list)
    tables[FILE_TABLE].append(pa.Table.from_pylist(list(map(asdict, batch.files)), FILE_SCHEMA))
    if revisions := batch.withdrawn_revisions:
        columns = [revisions, [get_utc_now()] * len(revisions)]
        tables[WITHDRAWAL_TABLE].append(pa.table(columns, schema=WITHDRAWAL_SCHEMA))
    # Sorting by game id lets a query that filters on games skip Parquet row groups.
    for _, name, rows in sorted(batch.tables, key=lambda table: table[0]):
        tables[name].append(rows)
    with replace_atomically(home.raw_directory / str(batch_number)) as directory:
        directory.mkdir()
        if batch.tar_members:
            with (directory / "files.tar.zst").open("wb") as archive:
                archive.writelines(batch.tar_members)
                archive.write(_compress_bytes(bytes(2 * tarfile.BLOCKSIZE)))
        for name, table_chunks in tables.items():
            rows = pa.concat_tables(table_chunks, promote_options="permissive").combine_chunks()
            pq.write_table(rows, directory / f"{name}.parquet", row_group_size=122_880)
