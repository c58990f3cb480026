"""Terminal output of `import`, `fetch` and `files remove`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rinkhouse.core.console import escape_control_characters, print_message
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import StoredFile
from rinkhouse.landing.importer import ImportSummary
from rinkhouse.landing.nhl.ids import FIRST_SEASON, get_season
from rinkhouse.landing.nhl.json_parser import ROSTER, SHIFT_CHART
from rinkhouse.landing.precedence import Conflict

if TYPE_CHECKING:  # Importing the fetcher loads httpx and DuckDB, which `import` does not need.
    from rinkhouse.landing.nhl.fetcher import FetchResult

MAX_DETAIL_LINES = 10
MAX_HINT_GAME_COUNT = 10


def print_import_summary(home: Home, summary: ImportSummary, retry_hint: str) -> None:
    """Print the counts and errors in `summary`.

    If any file failed, raise a `RinkhouseError` whose message ends with `retry_hint`.
    """
    resolution = summary.resolution
    if summary.imported:
        print(f"Imported {_format_counts(summary.imported)}")
    elif not resolution.restored:
        print("Imported nothing new.")
    if resolution.restored:
        print(
            f"Imported again {_format_counts(Counter(file.kind for file in resolution.restored))}"
        )
    for kind, merge_rule in sorted(summary.merge_rules.items()):
        print(f"  {kind}: {merge_rule}")
    if unchanged_count := summary.already_stored_count - len(resolution.restored):
        print(f"Already in the home: {_format_file_count(unchanged_count)}.")
    if resolution.superseded:
        print("A later import overrides these files. Name one on the command line to restore it:")
        _print_details([f"  {name}" for name in resolution.superseded])
    if summary.skipped:
        print(f"Skipped {_format_counts(summary.skipped)}")
    _print_conflicts(resolution.conflicts)
    for name, cause in summary.errors:
        print_message(escape_control_characters(f"rinkhouse: {name} {cause}."))
    if summary.errors:
        raise RinkhouseError(
            f"{_format_file_count(len(summary.errors))} could not be imported. {retry_hint}"
        )


def print_fetch_summary(home: Home, result: "FetchResult") -> None:
    """Print the shifts and players that `result` still lacks, then its import summary."""
    if game_ids := result.game_ids_without_shifts:
        print_message(
            f"Games still without shifts: {len(game_ids)}, from {game_ids[0]}. "
            "The next fetch tries again."
        )
    if player_ids := result.unknown_player_ids:
        print_message(
            f"Players still without handedness or birth date: {len(player_ids)}, "
            f"from {min(player_ids)}. The next fetch tries again."
        )
    print_import_summary(home, result.summary, "Rerun the same command to resume.")


def print_removal_summary(files: Sequence[StoredFile]) -> None:
    """Print the counts and names of the withdrawn `files`."""
    if not files:
        print("Removed nothing: those files were already removed.")
        return
    print(f"Removed {_format_counts(Counter(file.kind for file in files))}")
    _print_details([f"  {file.file_id}  {file.name}" for file in files])


def _print_conflicts(conflicts: Sequence[Conflict]) -> None:
    # Rosters of different seasons routinely differ in a player's position, so many get one line.
    roster_count = sum(conflict.kind == ROSTER for conflict in conflicts)
    if roster_count > MAX_DETAIL_LINES:
        print(
            f"Conflict: {roster_count:,} rosters differ from a later one, which takes precedence."
        )
        conflicts = [conflict for conflict in conflicts if conflict.kind != ROSTER]
    _print_details([_format_conflict(conflict) for conflict in conflicts])


def _format_conflict(conflict: Conflict) -> str:
    exception = ", unless it is an incomplete chart" if conflict.kind == SHIFT_CHART else ""
    winner, loser = conflict.winner, conflict.loser
    reason = "is newer" if winner.modified_at > loser.modified_at else "was read later"
    return (
        f"Conflict: {winner.name} and {loser.name} differ for {conflict.key}. "
        f"The first {reason} and takes precedence{exception}."
    )


def _print_details(lines: Sequence[str]) -> None:
    for line in lines[:MAX_DETAIL_LINES]:
        print(escape_control_characters(line))
    if len(lines) > MAX_DETAIL_LINES:
        print(f"  and {len(lines) - MAX_DETAIL_LINES:,} more")


def build_retry_hint(summary: ImportSummary) -> str:
    """Return a `fetch` command for the game ids in the failed files' names, or a generic hint.

    Games before `FIRST_SEASON` are omitted, because `fetch` rejects them.
    """
    names = " ".join(name for name, _ in summary.errors)
    game_ids = [
        game_id
        for game_id in dict.fromkeys(re.findall(r"(?<!\d)20\d\d0[23]\d{4}(?!\d)", names))
        if get_season(int(game_id)) >= FIRST_SEASON
    ]
    if not 0 < len(game_ids) <= MAX_HINT_GAME_COUNT:
        return "`rinkhouse import --help` lists what it reads."
    return f"Download again with: rinkhouse fetch --game {' --game '.join(game_ids)}"


def _format_file_count(count: int) -> str:
    return f"{count:,} file{'' if count == 1 else 's'}"


def _format_counts(counts_by_kind: Counter[str]) -> str:
    counts = ", ".join(f"{kind} {count:,}" for kind, count in sorted(counts_by_kind.items()))
    return f"{_format_file_count(counts_by_kind.total())}: {counts}."
