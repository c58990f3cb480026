"""Importing files: parsing them on worker threads, and storing the new ones."""

import hashlib
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from rinkhouse.core.console import escape_control_characters, show_progress
from rinkhouse.core.home import Home
from rinkhouse.landing.archives import InputFile
from rinkhouse.landing.discovery import iter_input_files, list_files
from rinkhouse.landing.limits import MAX_FILE_BYTES
from rinkhouse.landing.nhl import responses
from rinkhouse.landing.parse_result import (
    ParsedFile,
    ParseError,
    SkipFile,
    UnknownFormatError,
    UnrelatedFileError,
)
from rinkhouse.landing.precedence import Candidate, Resolution
from rinkhouse.landing.raw_store import RawFile, RawStore

UNRELATED_KIND = "unrelated file"

# Only parsing, hashing and compression release the GIL, so more threads give no speedup.
_WORKER_COUNT = 2
_MAX_PENDING_FILES = 32
_DATA_FILE_NAME = re.compile(
    r"(^|[/\\])(?!\._)([^/\\]*\.json|T[HV]\d{6}\.html?|\d{10})(\.(gz|xz|bz2|zst))?$", re.IGNORECASE
)

ParseOutcome = RawFile | SkipFile | ParseError | str
"""The result of reading a response. A string is the SHA-256 of bytes that are already stored."""


@dataclass(frozen=True)
class _ImportSource:
    input_file: InputFile
    modified_at: float = 0.0
    is_explicit: bool = False
    """Whether the file, or the archive that holds it, is a command-line argument."""


@dataclass
class ImportSummary:
    """The outcome of an import or fetch. `imported` and `skipped` count files by kind."""

    imported: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    already_stored_count: int = 0
    errors: list[tuple[str, str]] = field(default_factory=list)
    """The name and error message of each file that could not be imported."""
    merge_rules: dict[str, str] = field(default_factory=dict)
    """How each kind of table in the command combines with earlier imports."""
    resolution: Resolution = field(default_factory=Resolution)
    """Filled in when the `RawStore` is closed."""


def import_paths(home: Home, paths: Sequence[Path]) -> ImportSummary:
    """Import the files, directories and archives in `paths` into `home`.

    A file that cannot be parsed is recorded in the summary's `errors`, and the rest are imported.
    """
    files = list_files(paths, excluded_directory=home.root)
    with (
        home.acquire_write_lock(),
        closing(RawStore(home)) as store,
        show_progress("Importing", len(files)) as advance_progress,
    ):
        summary = ImportSummary(resolution=store.resolution)
        for source, outcome in _parse_concurrently(
            store, _iter_sources(files, set(paths), advance_progress)
        ):
            _record_outcome(store, summary, source, outcome)
    return summary


def _iter_sources(
    files: Iterable[Path | InputFile],
    named_paths: set[Path],
    advance_progress: Callable[[float], None],
) -> Iterator[_ImportSource]:
    for file in files:
        if isinstance(file, InputFile):
            yield _ImportSource(file)
            continue
        modified_at = 0.0
        with suppress(OSError):  # `iter_input_files` reports the error.
            modified_at = file.stat().st_mtime
        for input_file in iter_input_files(file, file in named_paths, advance_progress):
            yield _ImportSource(
                input_file, input_file.modified_at or modified_at, file in named_paths
            )


def _parse_concurrently(
    store: RawStore, sources: Iterable[_ImportSource]
) -> Iterator[tuple[_ImportSource, ParseOutcome]]:
    """Parse `sources` on worker threads, with a bounded queue, and yield outcomes in order."""
    pending_results: deque[Future[list[tuple[_ImportSource, ParseOutcome]]]] = deque()
    with ThreadPoolExecutor(_WORKER_COUNT) as executor:
        for source in sources:
            pending_results.append(executor.submit(_parse_file, store, source))
            content = source.input_file.content
            is_large = (
                isinstance(content, bytes) and len(content) > MAX_FILE_BYTES / _MAX_PENDING_FILES
            )
            while len(pending_results) > (0 if is_large else _MAX_PENDING_FILES):
                yield from pending_results.popleft().result()
        for outcomes in pending_results:
            yield from outcomes.result()


def _parse_file(store: RawStore, source: _ImportSource) -> list[tuple[_ImportSource, ParseOutcome]]:
    input_file = source.input_file
    if isinstance(input_file.content, ParseError):
        return [(source, input_file.content)]
    sha256 = hashlib.sha256(input_file.content).hexdigest()
    # A named file is always parsed, because an older release may have stored only part of it.
    if store.has_digest(sha256) and not input_file.is_named:
        return [(source, sha256)]
    outcomes: list[tuple[_ImportSource, ParseOutcome]] = []
    for response in responses.read_responses(input_file.content):
        response_file, digest = input_file, sha256
        if response.location:
            response_file = replace(
                input_file, name=f"{input_file.name}#{response.location}", is_named=False
            )
        if response.data is not input_file.content:
            digest = hashlib.sha256(response.data).hexdigest()
        outcome = (
            RawFile.from_parsed(
                escape_control_characters(response_file.name),
                response.data,
                digest,
                response.outcome,
            )
            if isinstance(response.outcome, ParsedFile)
            else response.outcome
        )
        outcomes.append((replace(source, input_file=response_file), outcome))
    return outcomes


def _record_outcome(
    store: RawStore, summary: ImportSummary, source: _ImportSource, outcome: ParseOutcome
) -> None:
    input_file = source.input_file
    if isinstance(outcome, RawFile):
        store_if_new(store, summary, outcome, source.modified_at, source.is_explicit)
    elif isinstance(outcome, SkipFile):
        summary.skipped[str(outcome)] += 1
    elif isinstance(outcome, str):
        summary.already_stored_count += 1
        name = escape_control_characters(input_file.name)
        store.candidates.append(Candidate(name, outcome, source.modified_at, source.is_explicit))
    elif _is_reportable_error(input_file, outcome):
        summary.errors.append((input_file.name, str(outcome)))
    else:
        summary.skipped[UNRELATED_KIND] += 1


def store_if_new(
    store: RawStore,
    summary: ImportSummary,
    raw_file: RawFile,
    modified_at: float = 0.0,
    is_explicit: bool = True,
) -> None:
    """Add `raw_file` to `store` unless its rows are already stored, and count it in `summary`.

    In both cases it becomes a precedence candidate when `store` closes. `modified_at` and
    `is_explicit` are the fields of that `Candidate`; the defaults suit a fetched response.
    """
    summary.resolution = store.resolution
    if raw_file.parsed.merge_rule:
        summary.merge_rules[raw_file.parsed.kind] = raw_file.parsed.merge_rule
    if store.has_digest(raw_file.rows_sha256):
        summary.already_stored_count += 1
    else:
        store.add_file(raw_file)
        summary.imported[raw_file.parsed.kind] += 1
        is_explicit = True
    store.candidates.append(
        Candidate(raw_file.name, raw_file.rows_sha256, modified_at, is_explicit)
    )


def _is_reportable_error(input_file: InputFile, error: ParseError) -> bool:
    """Return whether `error` fails the import, as opposed to counting as an unrelated file."""
    if input_file.is_named or not isinstance(error, UnknownFormatError):
        return True
    return not isinstance(error, UnrelatedFileError) and bool(
        _DATA_FILE_NAME.search(input_file.name)
    )
