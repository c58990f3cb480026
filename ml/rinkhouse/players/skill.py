"""The skill layer: player effects on a shot's log odds beyond xG, and their validation."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from rinkhouse.players.covariates import Covariates
from rinkhouse.stats import random_effects
from rinkhouse.stats.metrics import FloatArray, compute_row_log_loss
from rinkhouse.stats.random_effects import RandomEffects, Roles

ID_COLUMN_BY_COMPONENT = {
    "finishing": "shooter_id",
    "saving": "goalie_id",
    "supporting": "supporter_ids",
    "defending": "defender_ids",
}
# The sign that makes a positive rating good.
SIGN_BY_COMPONENT = {"finishing": 1, "saving": -1, "supporting": 1, "defending": -1}
COMPONENTS = list(ID_COLUMN_BY_COMPONENT)
# The other skaters on the ice are fitted second, with the shooter and goalie effects held fixed.
FIT_STAGES = (("finishing", "saving"), ("supporting", "defending"))


class SkillModel:
    """Fits and validates the skill components on one pool.

    Args:
        shots: The pool's rows of int_skill_design, in date order.
        covariates: The pool's skater covariates, which determine the prior mean of finishing.
    """

    def __init__(self, shots: pd.DataFrame, covariates: Covariates) -> None:
        indicators = {
            component: random_effects.build_indicator_matrix(shots[column])
            for component, column in ID_COLUMN_BY_COMPONENT.items()
        }
        self._player_ids = {component: ids for component, (ids, _) in indicators.items()}
        self._roles = {component: matrix for component, (_, matrix) in indicators.items()}
        self._goals = shots["is_goal"].to_numpy(dtype=float)
        self._base_margin = random_effects.compute_clipped_logit(shots["xg"].to_numpy(dtype=float))
        self._strata = shots.groupby(["season", "strength"]).ngroup().to_numpy()
        self._shots = shots
        self._covariates = covariates

    def fit_ratings(self) -> pd.DataFrame:
        """Fit on all shots, and return one row per component and player."""
        return pd.concat(
            pd.DataFrame(
                {
                    "component": component,
                    "player_id": self._player_ids[component],
                    "rating": SIGN_BY_COMPONENT[component] * effects.centered_values,
                    "se": effects.se,
                    "shots": self._roles[component].sum(axis=0).astype(int),
                    "prior_sd": effects.prior_sd,
                }
            )
            for component, effects in self._fit_effects(self._roles, slice(None), "all").items()
        )

    def validate_components(self) -> pd.DataFrame:
        """Return each component's split-half correlation and walk-forward log-loss reduction.

        The reduction (lift) is measured on the pool's last season, and again with the players
        permuted across shots as a negative control.
        """
        shot_halves = self._shots["half"].to_numpy(dtype=int)
        # Covariates are omitted: they are stable across halves and would inflate the correlation.
        even, odd = (
            self._fit_effects(self._roles, np.flatnonzero(shot_halves == half), None)
            for half in (0, 1)
        )
        rng = np.random.default_rng(0)
        lift = self._compute_log_loss_reduction(self._roles)
        control_lift = self._compute_log_loss_reduction(
            {component: _permute_rows(matrix, rng) for component, matrix in self._roles.items()}
        )
        return pd.DataFrame(
            {
                "component": component,
                "pool_shots": np.count_nonzero(np.diff(self._roles[component].indptr)),
                **_compute_split_half_correlation(even[component], odd[component]),
                "shots": len(lift),
                "lift_sum": lift[component].sum(),
                "lift_variance": _compute_clustered_variance(lift[component]),
                "control_lift_sum": control_lift[component].sum(),
                "control_lift_variance": _compute_clustered_variance(control_lift[component]),
            }
            for component in COMPONENTS
        )

    def _fit_effects(
        self, roles: Roles, rows: slice | NDArray, sample_name: str | None
    ) -> dict[str, RandomEffects]:
        """Fit on the shots `rows`, with the covariates of `sample_name` unless it is None."""
        covariates = {}
        if sample_name:
            shooter_ids = self._player_ids["finishing"]
            covariates["finishing"] = self._covariates.get_matrix(sample_name, shooter_ids)
        roles, goals = random_effects.select_rows(roles, rows), self._goals[rows]
        base_margin = random_effects.recalibrate_by_stratum(
            self._base_margin[rows], goals, self._strata[rows]
        )
        fitted: dict[str, RandomEffects] = {}
        for stage in FIT_STAGES:
            margin = base_margin + sum(random_effects.predict_by_role(roles, fitted).values())
            fitted |= random_effects.fit_random_effects(
                {component: roles[component] for component in stage}, goals, margin, covariates
            )
        return fitted

    def _get_refit_slices(self) -> dict[str, slice]:
        """Map each refit date of the last season to its rows, if any earlier shots exist."""
        dates = self._shots["refit_date"].to_numpy(dtype="datetime64[D]")
        seasons = self._shots["season"].to_numpy(dtype=int)
        return {
            str(date): slice(np.searchsorted(dates, date), np.searchsorted(dates, date, "right"))
            for date in np.unique(dates[seasons == seasons.max()])
            if date > dates[0]
        }

    def _compute_log_loss_reduction(self, roles: Roles) -> pd.DataFrame:
        """Return each held-out shot's log-loss reduction by component, indexed by game id.

        Each component is added on top of those before it in `COMPONENTS`.
        """
        frames = [pd.DataFrame(columns=COMPONENTS, dtype=float)]
        for date, rows in self._get_refit_slices().items():
            fitted = self._fit_effects(roles, slice(rows.start), f"before {date}")
            held_out_roles = random_effects.select_rows(roles, rows)
            offsets = random_effects.predict_by_role(held_out_roles, fitted)
            goals, margin = self._goals[rows], self._base_margin[rows]
            reductions = {}
            for component in COMPONENTS:
                previous_loss = compute_row_log_loss(goals, expit(margin))
                margin = margin + offsets[component]
                reductions[component] = previous_loss - compute_row_log_loss(goals, expit(margin))
            frames.append(pd.DataFrame(reductions, self._shots["game_id"].iloc[rows].to_numpy(int)))
        return pd.concat(frames)


def _permute_rows(matrix: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    """Permute the non-empty rows only, so that the control still detects a leak through nulls."""
    order, non_empty_rows = np.arange(matrix.shape[0]), np.flatnonzero(np.diff(matrix.indptr))
    order[non_empty_rows] = rng.permutation(non_empty_rows)
    return matrix[order]


def _compute_split_half_correlation(even: RandomEffects, odd: RandomEffects) -> dict[str, float]:
    """Return the correlation of two fits' ratings, and its heteroscedasticity-robust SE."""
    is_in_both = (even.information > 0) & (odd.information > 0)
    even_ratings: FloatArray = even.centered_values[is_in_both]
    odd_ratings: FloatArray = odd.centered_values[is_in_both]
    scale = float(np.linalg.norm(even_ratings) * np.linalg.norm(odd_ratings)) or np.nan
    return {
        "persistence": float(even_ratings @ odd_ratings) / scale,
        "persistence_se": float(np.linalg.norm(even_ratings * odd_ratings)) / scale,
    }


def _compute_clustered_variance(values: pd.Series) -> float:
    """Return the variance of the sum of `values`, clustered by their index of game ids."""
    game_residuals = (values - values.mean()).groupby(level=0).sum()
    return float(game_residuals @ game_residuals)
