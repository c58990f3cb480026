"""The result of parsing one file, and the exceptions that parsers raise."""

from dataclasses import dataclass

import pyarrow as pa

from rinkhouse.landing.nhl.ids import LEAGUE_GAME_TYPES


class ParseError(Exception):
    """A file cannot be imported. The message is a predicate that follows the file's name."""


class UnknownFormatError(ParseError):
    """The format is not recognised. Reported if the file is an argument or is named like data."""


class UnrelatedFileError(UnknownFormatError):
    """A valid file of another application. Reported only if it is a command-line argument."""


class SkipFile(Exception):
    """A valid file with nothing to import. The message is its category in the import summary."""


@dataclass(frozen=True)
class ParsedFile:
    kind: str
    rows: dict[str, pa.Table]
    """Typed rows by raw table name, without the `revision` column, which `RawStore` adds."""
    simulated: bool | None = None
    """Whether the data comes from the simulator, or None if the file does not indicate it."""
    merge_rule: str = ""
    """How a table's rows combine with earlier imports, as a phrase for the import summary."""

    @property
    def game_id(self) -> int:
        """The first `game_id` in the rows, or 0 if they have none."""
        for table in self.rows.values():
            if len(table) and "game_id" in table.schema.names:
                return table["game_id"][0].as_py() or 0
        return 0


def require_league_game(game_type: int) -> None:
    """Raise `SkipFile` unless `game_type` is regular season or playoff."""
    if game_type not in LEAGUE_GAME_TYPES:
        raise SkipFile("preseason or exhibition game")
