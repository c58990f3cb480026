"""Deciding which of a command's files need a new revision in order to take effect.

dbt prefers the highest revision. A command's files rank above earlier imports, and among
themselves by modification time and then by argument order. A file that already has that rank,
relative to every file that it overlaps, keeps its revision. This makes a rerun a no-op.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC

from rinkhouse.landing.catalog import StoredFile
from rinkhouse.landing.overlaps import Overlaps


@dataclass(frozen=True)
class Candidate:
    """A file that a command received, whether or not its content was already stored."""

    name: str
    digest: str
    """The SHA-256 of its bytes or of its rows."""
    modified_at: float = 0.0
    """A POSIX timestamp, or 0 for a fetched response."""
    is_explicit: bool = True
    """False for stored content that was only found by scanning a directory."""


@dataclass(frozen=True)
class Conflict:
    """Two files of one command that have different rows for the record `key`."""

    winner: Candidate
    loser: Candidate
    kind: str
    key: str


@dataclass
class Resolution:
    """The effect of precedence on one command's files."""

    restored: list[StoredFile] = field(default_factory=list)
    """Previously stored files that took effect again."""
    superseded: list[str] = field(default_factory=list)
    """Names of non-explicit files that a later import still overrides."""
    conflicts: list[Conflict] = field(default_factory=list)


def rank_candidates(
    candidates: Sequence[Candidate], files_by_digest: Mapping[str, StoredFile]
) -> dict[StoredFile, Candidate]:
    """Return one of `candidates` for each file in `files_by_digest`, in ascending precedence."""
    ranked: dict[StoredFile, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.modified_at):
        if file := files_by_digest.get(candidate.digest):
            duplicate = ranked.pop(file, candidate)
            is_explicit = candidate.is_explicit or duplicate.is_explicit
            ranked[file] = Candidate(
                candidate.name, file.sha256, candidate.modified_at, is_explicit
            )
    return ranked


def plan_reissues(
    ranked: Mapping[StoredFile, Candidate],
    files_by_revision: Mapping[int, StoredFile],
    overlaps: Overlaps,
    resolution: Resolution,
) -> list[StoredFile]:
    """Return the files that need a new revision, in ascending precedence.

    Args:
        ranked: The result of `rank_candidates`.
        files_by_revision: Every stored file that is not withdrawn.
        overlaps: The overlaps of the files in `ranked`.
        resolution: Receives the conflicts and the superseded files.
    """
    ranks = {file.revision: rank for rank, file in enumerate(ranked)}
    reissued: dict[int, StoredFile] = {}

    def has_lower_precedence(other: int, file: StoredFile) -> bool:
        if other in ranks:
            return ranks[other] < ranks[file.revision]
        return _should_override_import(ranked[file], files_by_revision[other])

    for file, candidate in ranked.items():
        revision, conflicts = file.revision, overlaps.conflicts[file.revision]
        later_revisions = [
            other
            for other in overlaps.order_sensitive[revision]
            if other > revision or other in reissued
        ]
        if any(has_lower_precedence(other, file) for other in later_revisions):
            reissued[revision] = file
        winner = max(conflicts.keys() & ranks.keys(), key=ranks.__getitem__, default=revision)
        if ranks[winner] > ranks[revision]:
            # Fetched responses have no modification time, and their conflicts are not reported.
            if candidate.modified_at:
                winning_candidate = ranked[files_by_revision[winner]]
                conflict = Conflict(winning_candidate, candidate, file.kind, conflicts[winner])
                resolution.conflicts.append(conflict)
        elif revision not in reissued and any(
            other in conflicts and other not in ranks for other in later_revisions
        ):
            resolution.superseded.append(candidate.name)
    return list(reissued.values())


def _should_override_import(candidate: Candidate, imported: StoredFile) -> bool:
    """Return whether `candidate` outranks the file `imported` by an earlier command.

    Rescanning a directory must not undo a later import, unless the file was modified since.
    """
    return (
        candidate.is_explicit
        or candidate.name == imported.name
        or candidate.modified_at > imported.imported_at.replace(tzinfo=UTC).timestamp()
    )
