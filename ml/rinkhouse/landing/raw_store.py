"""Changing the home's raw/ directory: adding, reordering and withdrawing files, append-only."""

import hashlib
import shutil
import time
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NoReturn

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.landing.batches import (
    Batch,
    copy_rows,
    get_utc_now,
    list_empty_tables,
    pack_tar_member,
    write_batch,
)
from rinkhouse.landing.catalog import StoredFile, list_stored_files
from rinkhouse.landing.json_schema import insert_constant_column
from rinkhouse.landing.overlaps import find_overlaps
from rinkhouse.landing.parse_result import ParsedFile
from rinkhouse.landing.precedence import Candidate, Resolution, plan_reissues, rank_candidates

BATCH_BYTES = 192 << 20
"""A batch is written once its input files total this many bytes: about 500 games."""
REISSUED_FILES_PER_BATCH = 1000


@dataclass(frozen=True)
class RawFile:
    """A parsed file with its digests and its compressed bytes, ready to be stored."""

    name: str
    byte_count: int
    sha256: str
    rows_sha256: str
    parsed: ParsedFile
    tar_member: bytes

    @classmethod
    def from_parsed(cls, name: str, data: bytes, sha256: str, parsed: ParsedFile) -> "RawFile":
        """Build the record of the file `name` from its bytes, their `sha256` and their rows."""
        rows_hash = hashlib.sha256(parsed.kind.encode())
        for _, table in sorted(parsed.rows.items()):
            for batch in table.combine_chunks().to_batches():
                rows_hash.update(batch.serialize())
        return cls(
            name, len(data), sha256, rows_hash.hexdigest(), parsed, pack_tar_member(sha256, data)
        )


class RawStore:
    """Appends batches to raw/. The caller must hold the home's write lock.

    `close` writes the last batch, applies the precedence of `candidates` and fills `resolution`.
    """

    def __init__(self, home: Home) -> None:
        self.candidates: list[Candidate] = []
        self.resolution = Resolution()
        self._home = home
        self._is_simulated = home.is_simulated
        self._batch = Batch()
        self._writer = ThreadPoolExecutor(1)
        self._pending_write: Future[None] | None = None
        for partial_directory in home.raw_directory.glob(".[0-9]*.partial"):
            shutil.rmtree(partial_directory, ignore_errors=True)
        self._files_by_digest: dict[str, StoredFile] = {}
        files = list_stored_files(home)
        for file in files:
            self._index_file(file)
        # A withdrawn revision is lower than the number of the batch that withdrew it.
        batch_numbers = [int(batch.name) for batch in home.list_batches()]
        self._revision = max([0, *batch_numbers, *(file.revision for file in files)])
        self._initial_revision = self._revision

    def has_digest(self, digest: str) -> bool:
        """Return whether `digest` is the SHA-256 of a non-withdrawn file's bytes or rows."""
        return digest in self._files_by_digest

    def add_file(self, raw_file: RawFile) -> None:
        """Buffer `raw_file` under a new revision, and flush the batch if it is full."""
        if raw_file.parsed.simulated is not None:
            if self._is_simulated not in (None, raw_file.parsed.simulated):
                self._raise_mixed_data_error(raw_file)
            self._is_simulated = raw_file.parsed.simulated
        # Stored bytes can yield different rows after a parser change; withdraw the old rows.
        if outdated_file := self._files_by_digest.get(raw_file.sha256):
            self._batch.withdrawn_revisions.append(outdated_file.revision)
            del self._files_by_digest[outdated_file.rows_sha256]
        revision, parsed = self._allocate_revision(), raw_file.parsed
        file = StoredFile(
            revision,
            raw_file.sha256,
            raw_file.rows_sha256,
            parsed.kind,
            raw_file.name,
            get_utc_now(),
        )
        self._index_file(file)
        self._batch.files.append(file)
        self._batch.tar_members.append(raw_file.tar_member)
        self._batch.tables += [
            (parsed.game_id, name, insert_constant_column(rows, "revision", revision))
            for name, rows in parsed.rows.items()
        ]
        self._batch.byte_count += raw_file.byte_count
        if self._batch.byte_count >= BATCH_BYTES:
            self.flush_batch()

    def withdraw_files(self, files: Collection[StoredFile]) -> None:
        """Exclude the rows of `files` from every table, in one atomic write."""
        revisions = [file.revision for file in files]
        # An empty file for each affected table marks that source as changed for the next build.
        empty_tables = list_empty_tables(self._home, set(revisions))
        self._home.require_removal_format()
        batch = Batch(tables=empty_tables, withdrawn_revisions=revisions)
        self._start_batch_write(self._allocate_revision(), batch)
        for file in files:
            del self._files_by_digest[file.sha256], self._files_by_digest[file.rows_sha256]

    def _index_file(self, file: StoredFile) -> None:
        self._files_by_digest[file.sha256] = self._files_by_digest[file.rows_sha256] = file

    def _allocate_revision(self) -> int:
        self._revision = max(self._revision + 1, time.time_ns() // 1000)
        return self._revision

    def _raise_mixed_data_error(self, raw_file: RawFile) -> NoReturn:
        self._batch = Batch()  # Discard it: its rosters and schedules may also be mismatched.
        self.candidates.clear()
        file_origin, home_origin = (
            ("real", "simulated") if self._is_simulated else ("simulated", "real")
        )
        existing_data = (
            "the files before it are" if self._home.is_simulated is None else "that home is"
        )
        raise RinkhouseError(
            f"Stopped importing into {self._home.root}: {raw_file.name} is {file_origin}, and "
            f"{existing_data} {home_origin}. Simulated and real games never share a home. "
            "Set RINKHOUSE_HOME to another directory for one of them."
        )

    def flush_batch(self) -> None:
        """Wait for the previous write, then start writing the buffered files in the background."""
        self._wait_for_write()
        if self._batch.files:
            if self._is_simulated is not None and self._home.is_simulated is None:
                self._home.mark_simulated(self._is_simulated)
            batch, self._batch = self._batch, Batch()
            self._start_batch_write(batch.files[0].revision, batch)

    def close(self) -> None:
        with self._writer:
            self.flush_batch()
            self._wait_for_write()
            self._apply_precedence()

    def _apply_precedence(self) -> None:
        ranked = rank_candidates(self.candidates, self._files_by_digest)
        if not ranked:
            return
        overlaps = find_overlaps(self._home, {file.revision for file in ranked})
        files_by_revision = {file.revision: file for file in self._files_by_digest.values()}
        reissued = plan_reissues(ranked, files_by_revision, overlaps, self.resolution)
        for start in range(0, len(reissued), REISSUED_FILES_PER_BATCH):
            files = reissued[start : start + REISSUED_FILES_PER_BATCH]
            new_revisions = {file.revision: self._allocate_revision() for file in files}
            batch = Batch(
                files=[
                    replace(
                        file,
                        revision=new_revisions[file.revision],
                        name=ranked[file].name,
                        imported_at=get_utc_now(),
                    )
                    for file in files
                ],
                tables=copy_rows(self._home, new_revisions),
                withdrawn_revisions=list(new_revisions),
            )
            self._start_batch_write(batch.files[0].revision, batch)
            self._wait_for_write()
        self.resolution.restored += [
            file for file in reissued if file.revision <= self._initial_revision
        ]

    def _start_batch_write(self, batch_number: int, batch: Batch) -> None:
        self._wait_for_write()
        self._pending_write = self._writer.submit(write_batch, self._home, batch_number, batch)

    def _wait_for_write(self) -> None:
        try:
            if self._pending_write:
                self._pending_write.result()
        except OSError as error:
            raise RinkhouseError(
                f"Could not write to {self._home.raw_directory} ({error.strerror or error}). "
                "Existing data is intact. Fix the cause, then rerun the command to resume."
            ) from error
