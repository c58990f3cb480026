"""Loading the soccer fit's input frames from the warehouse."""

from dataclasses import dataclass

import duckdb
import pandas as pd


@dataclass(frozen=True)
class TournamentInputs:
    """Everything that one tournament's forecast reads. Each frame is sorted by all its columns."""

    name: str
    """The tournament and year, for messages."""
    edition: str
    cutoff: pd.Timestamp
    """The tournament's first day."""
    knockout_team_count: int
    has_bronze_match: bool
    is_head_to_head_first: bool
    team_history: pd.DataFrame
    """Results before `cutoff`, one row per team and match."""
    player_features: pd.DataFrame
    """One row per squad player."""
    training_rows: pd.DataFrame
    """Features and outcomes of earlier tournaments, one row per player and match."""
    fixtures: pd.DataFrame
    """One row per team and match. `goals` is a label, used only to train later tournaments."""
    start_sources: pd.DataFrame
    """One row per purpose, start-probability source, player and match."""


def load_tournaments(connection: duckdb.DuckDBPyConnection) -> list[TournamentInputs]:
    """Return the inputs of each tournament with complete group fixtures, in order of cutoff."""

    def load_rows(model: str, condition: str, value: object) -> pd.DataFrame:
        query = f"from intermediate.{model} where {condition} order by all"
        return connection.execute(query, [value]).df()

    tournaments = connection.sql(
        "from mart_soccer_tournament where has_forecast order by cutoff, edition"
    ).df()
    return [
        TournamentInputs(
            name=f"{row.tournament} {row.year}",
            edition=row.edition,
            cutoff=row.cutoff,
            knockout_team_count=int(row.knockout_teams),
            has_bronze_match=bool(row.has_third_place_match),
            is_head_to_head_first=bool(row.is_head_to_head_first),
            team_history=load_rows("int_soccer_team_history", "edition = ?", row.edition),
            player_features=load_rows("int_soccer_player_feature", "edition = ?", row.edition),
            training_rows=load_rows("int_soccer_player_training", "date < ?", row.cutoff),
            fixtures=load_rows("int_soccer_fixture_feature", "edition = ?", row.edition),
            start_sources=load_rows(
                "int_soccer_start_probability_source", "edition = ?", row.edition
            ),
        )
        for row in tournaments.itertuples()
    ]


def load_backtest_labels(connection: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    """Return whether each player scored, per match and per finished tournament."""
    return connection.sql("from intermediate.int_soccer_backtest_label order by all").df()
