"""Finding stored files that describe the same records, so that their order affects the tables."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import permutations
from pathlib import Path

import pyarrow as pa

from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import list_data_tables, read_columns

Key = tuple[Hashable, ...]


class Scope(Enum):
    """The pairs of files whose order can affect what dbt derives from a table."""

    CONFLICTING_ROWS = auto()
    SHARED_KEYS = auto()
    WHOLE_TABLE = auto()


@dataclass(frozen=True)
class RecordType:
    """How the rows of a raw table are grouped into records, to compare two files."""

    key_columns: tuple[str, ...] = ()
    scope: Scope = Scope.WHOLE_TABLE
    is_whole_file: bool = False
    """Whether a file holds exactly one record, in which case two files always differ."""


_MATCH = RecordType(("date", "home_team", "away_team"))
_DATED_PLAYER = RecordType(("as_of", "team", "player"))
# Soccer tables use WHOLE_TABLE, because dbt normalises names and may merge distinct keys.
_RECORD_TYPES = {
    "game": RecordType(("game_id",), Scope.SHARED_KEYS, is_whole_file=True),
    "shift": RecordType(("game_id",), Scope.SHARED_KEYS, is_whole_file=True),
    "report_shift": RecordType(("game_id", "is_home"), Scope.SHARED_KEYS, is_whole_file=True),
    "player": RecordType(("player_id",), Scope.CONFLICTING_ROWS),
    "schedule": RecordType(("game_id",), Scope.SHARED_KEYS),
    "schedule_scope": RecordType(("game_date", "season", "team"), Scope.SHARED_KEYS),
    "correction": RecordType(("game_id", "event_id", "field"), Scope.CONFLICTING_ROWS),
    "soccer_result": _MATCH,
    "soccer_goal": _MATCH,
    "soccer_former_name": RecordType(("former",)),
    "soccer_squad": RecordType(("tournament", "year", "team")),
    "soccer_appearance": RecordType(("date", "team", "player")),
    "soccer_predicted_lineup": RecordType(("as_of", "team")),
    "soccer_confirmed_lineup": RecordType(("date", "team")),
    "soccer_injury": _DATED_PLAYER,
    "soccer_timeline": RecordType(("year", "team", "player")),
    "soccer_npxg": _DATED_PLAYER,
    "soccer_alias": RecordType(("alias", "team")),
}
# Rows of these tables take effect together with the `game` row of the same revision.
_CHILD_TABLES = {"event", "roster_spot"}


@dataclass
class Overlaps:
    """Symmetric relations between revisions, each keyed by revision."""

    order_sensitive: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    conflicts: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """The revisions that have different rows for a shared key, with one such key as text."""
    contents: dict[int, str] = field(default_factory=dict)
    """The key of a single-record file as text, or else its row count."""


def find_overlaps(home: Home, revisions: Collection[int]) -> Overlaps:
    """Return the overlaps among the files of `home` that share a table with `revisions`.

    Batches older than all of `revisions` are not read.
    """
    overlaps, oldest_revision = Overlaps(), min(revisions, default=0)
    batches = home.list_batches()
    # A batch is named after its first revision.
    first_index = max(
        (index for index, batch in enumerate(batches) if int(batch.name) <= oldest_revision),
        default=0,
    )
    paths_by_table = defaultdict(list)
    for batch in batches[first_index:]:
        for table in set(list_data_tables(batch)) - _CHILD_TABLES:
            paths_by_table[table].append(batch / f"{table}.parquet")
    for table, paths in sorted(paths_by_table.items()):
        record_type = _RECORD_TYPES.get(table, RecordType())
        table_revisions = {
            revision
            for path in paths
            for revision in read_columns(path, "revision")["revision"].unique().to_pylist()
        }
        if table_revisions.isdisjoint(revisions):
            continue
        _compare_records(paths, record_type, overlaps)
        if record_type.scope is Scope.WHOLE_TABLE:
            for revision in table_revisions:
                overlaps.order_sensitive[revision] |= table_revisions - {revision}
    return overlaps


def _compare_records(paths: list[Path], record_type: RecordType, overlaps: Overlaps) -> None:
    rows_by_key: dict[Key, dict[int, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
    for path in paths:
        rows = _read_records(path, record_type)
        for row in rows.to_pylist():
            revision = row.pop("revision")
            key = tuple(row.get(column) for column in record_type.key_columns)
            if record_type.is_whole_file:
                rows_by_key[key][revision].add(revision)
                overlaps.contents[revision] = _format_key(record_type, key)
            else:
                # A column that an older batch lacks is equivalent to null.
                cells = frozenset(cell for cell in row.items() if cell[1] is not None)
                rows_by_key[key][revision].add(cells)
        if not record_type.is_whole_file:
            for value_count in rows["revision"].value_counts().to_pylist():
                overlaps.contents.setdefault(
                    value_count["values"], f"rows: {value_count['counts']:,}"
                )
    for key, rows_by_revision in rows_by_key.items():
        for revision, other_revision in permutations(rows_by_revision, 2):
            is_conflict = rows_by_revision[revision] != rows_by_revision[other_revision]
            if is_conflict and key and other_revision not in overlaps.conflicts[revision]:
                overlaps.conflicts[revision][other_revision] = _format_key(record_type, key)
            if is_conflict or record_type.scope is Scope.SHARED_KEYS:
                overlaps.order_sensitive[revision].add(other_revision)


def _read_records(path: Path, record_type: RecordType) -> pa.Table:
    if not record_type.is_whole_file:
        return read_columns(path)
    columns = ("revision", *record_type.key_columns)
    return read_columns(path, *columns).group_by(columns).aggregate([])


def _format_key(record_type: RecordType, key: Key) -> str:
    cells = zip(record_type.key_columns, key, strict=True)
    return ", ".join(f"{column} {value}" for column, value in cells if value is not None)
