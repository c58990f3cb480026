"""Reads the win probability step's inputs from the warehouse, as data frames."""

from dataclasses import dataclass
from datetime import date

import duckdb
import pandas as pd

from rinkhouse.winprob.beta_binomial_model import LOOKBACK_DAYS

TRAINING_SEASON_COUNT = 5

_PARTITIONS_SQL = f"""
with hashed_games as (
    select
        games.*,
        hash(games, exposure_hash) as training_hash,
        hash(games, state_hash, trailing_interval_hash) as scoring_hash
    from intermediate.int_winprob_fit_game as games
    join intermediate.int_winprob_game_hash using (game_id)
),

seasons as (
    select
        season,
        sum(sum(training_hash) filter (where is_played)) over training_seasons as training_hash
    from hashed_games
    group by season
    window training_seasons as (
        order by season rows between {TRAINING_SEASON_COUNT} preceding and 1 preceding
    )
),

partitions as (
    select
        partition_name, season, min(game_date) as first_date, max(game_date) as last_date,
        sum(scoring_hash) as scoring_hash
    from hashed_games
    group by partition_name, season
)

select
    partition_name, season, first_date, last_date, coalesce(training_hash, 0),
    hash(scoring_hash, (
        select sum(hash(starts)) from intermediate.int_winprob_fit_goalie_start as starts
        where game_date >= first_date - {LOOKBACK_DAYS} and game_date < last_date
    ))
from partitions join seasons using (season)
order by partition_name
"""


@dataclass(frozen=True)
class MonthPartition:
    """A season's played games of one calendar month, or all of its unplayed games."""

    name: str
    season: int
    first_date: date
    last_date: date
    training_data_hash: int
    """Hash of the earlier seasons' rows that the season's rates are fitted on."""
    scoring_data_hash: int
    """Hash of the partition's rows, and of the goalie starts that its priors are fitted on."""


class WinProbabilityDataset:
    """The `int_winprob_fit_*` models, read through `connection` to the warehouse."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def list_partitions(self) -> list[MonthPartition]:
        """Return every partition that has games, ordered by season and month."""
        rows = self._connection.execute(_PARTITIONS_SQL).fetchall()
        return [MonthPartition(*row) for row in rows]

    def read_stages(self) -> pd.DataFrame:
        """Return the seed `winprob_stage`, in game order."""
        return self._query_frame("from seeds.winprob_stage order by stage_start_seconds")

    def get_overtime_skaters(self, season: int) -> int:
        """Return the skaters per team in the five-minute overtime of `season`."""
        [(skater_count,)] = self._connection.execute(
            "select min(overtime_skaters) from intermediate.int_winprob_fit_game where season = $1",
            [season],
        ).fetchall()
        return int(skater_count)

    def read_training_data(self, season: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the games, with their results, and the exposure of the seasons before `season`.

        Overtime exposure is limited to the seasons with the overtime format of `season`.
        """
        training_games = f"""
            from intermediate.int_winprob_fit_game
            where season in (
                select distinct season from intermediate.int_winprob_fit_game where season < $1
                order by season desc limit {TRAINING_SEASON_COUNT}
            )
            and game_date < (
                select min(game_date) from intermediate.int_winprob_fit_game where season = $1
            )
        """
        games = self._query_frame(f"{training_games} and home_won is not null", season)
        exposure = self._query_frame(
            f"""
            from intermediate.int_winprob_fit_exposure
            where game_id in (select game_id {training_games}) and (
                stage_start_seconds < (select max(stage_start_seconds) from seeds.winprob_stage)
                or overtime_skaters = $2
            )
            order by game_id, side, stage_start_seconds, team_lead
            """,
            season,
            self.get_overtime_skaters(season),
        )
        return games, exposure

    def read_minutes(self, partition: MonthPartition) -> pd.DataFrame:
        """Return the game states of `partition` at each whole minute."""
        return self._query_frame(
            "from intermediate.int_winprob_fit_state "
            "where partition_name = $1 and event_id is null",
            partition.name,
        )

    def read_events(self, partition: MonthPartition) -> pd.DataFrame:
        """Return the game states of `partition` at each event."""
        return self._query_frame(
            "select * exclude (home_team, away_team, partition_name) "
            "from intermediate.int_winprob_fit_state "
            "where partition_name = $1 and event_id is not null",
            partition.name,
        )

    def read_trailing_intervals(self, partition: MonthPartition) -> pd.DataFrame:
        """Return the game states of `partition` at the start of each late trailing interval."""
        return self._query_frame(
            "from intermediate.int_winprob_fit_trailing_interval where partition_name = $1",
            partition.name,
        )

    def read_goalie_starts(self, first_date: date, last_date: date) -> pd.DataFrame:
        """Return the starts from LOOKBACK_DAYS before `first_date` until before `last_date`."""
        return self._query_frame(
            "from intermediate.int_winprob_fit_goalie_start "
            f"where game_date >= $1::date - {LOOKBACK_DAYS} and game_date < $2 order by all",
            first_date,
            last_date,
        )

    def _query_frame(self, sql: str, *parameters: object) -> pd.DataFrame:
        return self._connection.execute(sql, parameters).df()
