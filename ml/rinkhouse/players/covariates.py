"""The skater covariates from which RAPM and finishing compute their prior means."""

import pandas as pd
from numpy.typing import ArrayLike

from rinkhouse.stats.metrics import FloatArray


def get_columns_with_prefix(frame: pd.DataFrame, prefix: str) -> list[str]:
    """Return the names of the columns of `frame` that start with `prefix`, in order."""
    return [name for name in frame.columns if name.startswith(prefix)]


class Covariates:
    """One pool's rows of int_skater_covariate.

    A `sample_name` selects the games that the covariates were computed from: `all`, `odd`, `even`,
    `before <season>` or `before <refit date>`.
    """

    def __init__(self, rows: pd.DataFrame) -> None:
        self._rows = rows
        columns = ["is_defender", *get_columns_with_prefix(rows, "trait_")]
        self._values = rows.set_index("player_id")[columns].astype(float)

    def get_sample(self, sample_name: str) -> pd.DataFrame:
        """Return the rows of `sample_name`, one per skater."""
        return self._rows[self._rows["sample_name"] == sample_name]

    def get_matrix(self, sample_name: str, player_ids: ArrayLike) -> FloatArray:
        """Return a matrix of `player_ids` by covariates, whose first column is `is_defender`.

        A skater absent from `sample_name` gets zeros, the mean of the standardized covariates.
        """
        rows = self._values[(self._rows["sample_name"] == sample_name).to_numpy()]
        return rows.reindex(player_ids).fillna(0).to_numpy()
