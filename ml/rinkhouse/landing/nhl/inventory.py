"""The games, shifts and players that a home already stores, read from raw/ without a build."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc

from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import list_table_files, read_columns
from rinkhouse.landing.nhl import ids
from rinkhouse.landing.nhl.shift_coverage import INPUT_SCHEMAS, find_games_with_complete_shifts


@dataclass(frozen=True)
class Inventory:
    game_ids: set[int]
    game_ids_with_shifts: set[int]
    """The games whose stored chart or reports are complete."""
    last_import_dates: dict[int, date]
    """The last day on which a play-by-play of each season was stored."""
    play_tables: dict[str, pa.Table]
    """The `game` and `event` rows of each game's latest version, to check new shifts against."""
    dressed_players: set[tuple[int, int]]
    """The season and id of each player who dressed."""
    known_player_ids: set[int]
    """The players who have both a handedness and a birth date."""
    unfinished_game_dates: dict[int, date]
    """The latest date of each scheduled game that no stored schedule lists as finished."""

    @classmethod
    def from_home(cls, home: Home, season_ids: Collection[int]) -> "Inventory":
        """Read the inventory of `home`. Games and shifts are limited to `season_ids`."""
        imported_at = dict(_read_distinct_rows(home, "file", "revision", "imported_at"))
        revisions = {
            game_id: revision
            for revision, game_id in sorted(
                _read_distinct_rows(home, "game", "revision", "game_id")
            )
            if ids.get_season(game_id) in season_ids
        }
        is_selected = pc.field("game_id").isin(pa.array(revisions.keys(), pa.int64()))
        is_latest = pc.field("revision").isin(pa.array(revisions.values(), pa.int64()))
        play_tables = {name: _read_rows(home, name, is_latest) for name in ("game", "event")}
        shift_tables = {
            name: _read_rows(home, name, is_selected) for name in ("shift", "report_shift")
        }
        roster_spots = _read_distinct_rows(home, "roster_spot", "revision", "game_id", "player_id")
        return cls(
            game_ids=set(revisions),
            game_ids_with_shifts=find_games_with_complete_shifts(play_tables | shift_tables),
            last_import_dates={
                ids.get_season(game_id): imported_at[revision].date()
                for game_id, revision in sorted(revisions.items(), key=lambda item: item[1])
            },
            play_tables=play_tables,
            dressed_players={
                (ids.get_season(game_id), player_id)
                for revision, game_id, player_id in roster_spots
                if revisions.get(game_id) == revision and player_id is not None
            },
            known_player_ids={
                player_id
                for path in list_table_files(home, "player")
                for player_id in get_known_player_ids(
                    read_columns(path, "player_id", "shoots", "birth_date")
                )
            },
            unfinished_game_dates=_read_unfinished_game_dates(home),
        )

    def get_play_tables(self, game_id: int) -> dict[str, pa.Table]:
        """Return the `game` and `event` rows of `game_id`."""
        is_game = pc.field("game_id") == game_id
        return {name: rows.filter(is_game) for name, rows in self.play_tables.items()}


def get_known_player_ids(players: pa.Table) -> set[int]:
    """Return the ids in raw `player` rows that have both a handedness and a birth date."""
    is_known = pc.field("shoots").isin(["L", "R"]) & pc.field("birth_date").is_valid()
    return set(players.filter(is_known)["player_id"].to_pylist())


def _read_unfinished_game_dates(home: Home) -> dict[int, date]:
    columns = ("revision", "game_id", "game_date", "game_state")
    listings = sorted(
        _read_distinct_rows(home, "schedule", *columns), key=lambda listing: listing[0]
    )
    finished_game_ids = {
        game_id for _, game_id, _, state in listings if state in ids.FINISHED_STATES
    }
    return {
        game_id: game_date
        for _, game_id, game_date, _ in listings
        if game_date
        and game_id not in finished_game_ids
        and ids.get_game_type(game_id) in ids.LEAGUE_GAME_TYPES
    }


def _read_rows(home: Home, table: str, condition: pc.Expression) -> pa.Table:
    schema = INPUT_SCHEMAS[table]
    batch_tables = [
        read_columns(path, *schema.names).filter(condition)
        for path in list_table_files(home, table)
    ]
    return pa.concat_tables([schema.empty_table(), *batch_tables], promote_options="permissive")


def _read_distinct_rows(home: Home, table: str, *columns: str) -> set[tuple]:
    distinct_rows: set[tuple] = set()
    for path in list_table_files(home, table):
        rows: pa.Table = read_columns(path, *columns).group_by(columns).aggregate([])
        distinct_rows.update(zip(*(rows[name].to_pylist() for name in columns), strict=True))
    return distinct_rows
