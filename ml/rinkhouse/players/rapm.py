"""Regularized adjusted plus-minus: each skater's effect on the rates of attempts and xG."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from rinkhouse.players import ridge
from rinkhouse.players.covariates import Covariates, get_columns_with_prefix
from rinkhouse.stats.metrics import FloatArray
from rinkhouse.stats.random_effects import build_indicator_matrix

MEASURES = ["attempts", "xg"]
ID_COLUMN_BY_SIDE = {"offence": "attacker_ids", "defence": "defender_ids"}
# Games are split into halves by the parity of `game_id`.
SAMPLE_NAME_BY_HALF = {0: "even", 1: "odd"}
# The strengths that are fitted, and the ice time a skater needs to count toward reliability.
MIN_MINUTES_BY_STRENGTH = {"5v5": 500, "pp": 100}
MIN_RELIABILITY_SKATERS = 10


@dataclass(frozen=True)
class HalfSeasonStatistics:
    """The sufficient statistics of one season's even or odd games, at one strength."""

    season: int
    half: int
    skaters: pd.MultiIndex
    """The side and player_id of each coefficient."""
    statistics: ridge.SufficientStatistics


def build_design_matrix(stints: pd.DataFrame) -> tuple[pd.MultiIndex, sparse.csr_array]:
    """Return the (side, player_id) of each column, and the matrix of `stints` by those columns.

    Attacking skaters are coded 1 and defending skaters -1, so a positive coefficient is good.
    """
    attacker_ids, attack_matrix = build_indicator_matrix(stints[ID_COLUMN_BY_SIDE["offence"]])
    defender_ids, defence_matrix = build_indicator_matrix(stints[ID_COLUMN_BY_SIDE["defence"]])
    sides = np.repeat(["offence", "defence"], [len(attacker_ids), len(defender_ids)])
    skaters = pd.MultiIndex.from_arrays(
        [sides, np.append(attacker_ids, defender_ids)], names=["side", "player_id"]
    )
    return skaters, sparse.hstack([attack_matrix, -defence_matrix], format="csr")


def compute_sufficient_statistics(stints: pd.DataFrame) -> list[HalfSeasonStatistics]:
    """Reduce `stints`, the rows of int_rapm_design for one season and strength, by half."""
    skaters, design = build_design_matrix(stints)
    controls = stints[get_columns_with_prefix(stints, "control_")].to_numpy(dtype=float)
    counts = stints[MEASURES].to_numpy(dtype=float)
    hours = stints["seconds"].to_numpy(float) / 3600
    season = int(stints["season"].iloc[0])
    half_seasons = []
    for half in SAMPLE_NAME_BY_HALF:
        rows = np.flatnonzero(stints["half"] == half)
        if len(rows):
            statistics = ridge.compute_sufficient_statistics(
                design[rows], controls[rows], counts[rows], hours[rows]
            )
            half_seasons.append(HalfSeasonStatistics(season, half, skaters, statistics))
    return half_seasons


def fit_rapm(
    half_seasons: Sequence[HalfSeasonStatistics], covariates: Covariates, min_minutes: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fit one pool at one strength, and return its ratings and their split-half reliability.

    The ridge penalty minimizes held-out error over two kinds of split: each half predicted from
    the other, and each season from the earlier ones. The halves alone would select too small a
    penalty, because they share linemates and short-term form.

    Args:
        half_seasons: The statistics of the pool's seasons.
        covariates: The pool's skater covariates, which determine the prior means.
        min_minutes: The ice time that a skater needs to count toward reliability.

    Returns:
        The ratings, by side and skater, and the reliability, by measure and side.
    """
    skaters = half_seasons[0].skaters.append([other.skaters for other in half_seasons[1:]])
    skaters = skaters.unique().sort_values()
    even, odd = halves = [
        _pool_statistics([member for member in half_seasons if member.half == half], skaters)
        for half in SAMPLE_NAME_BY_HALF
    ]
    pooled = even + odd
    even_path, odd_path = paths = [
        ridge.solve_regularization_path(halves[half], _build_prior_basis(covariates, name, skaters))
        for half, name in SAMPLE_NAME_BY_HALF.items()
    ]
    sse_reduction = ridge.compute_sse_reduction(even_path, odd)
    sse_reduction += ridge.compute_sse_reduction(odd_path, even)
    sse_reduction += _score_forward_validation(half_seasons, covariates, skaters)
    penalty_indices = ridge.select_penalties(sse_reduction, pooled)
    penalties = ridge.PENALTIES[penalty_indices]
    position_basis = _build_prior_basis(covariates, None, skaters)
    position_only_paths = [
        ridge.solve_regularization_path(half, position_basis, penalties) for half in halves
    ]

    basis = _build_prior_basis(covariates, "all", skaters)
    groups = _get_position_groups(covariates, skaters)
    seconds = np.rint(pooled.hours * 3600).astype(int)
    ratings = skaters.to_frame(index=False).assign(seconds=seconds)
    is_qualified = (pooled.hours * 60 >= min_minutes) & (even.hours * odd.hours > 0)
    reliability_frames = []
    for index, (measure, penalty) in enumerate(zip(MEASURES, penalties, strict=True)):
        rating, se = ridge.compute_posterior(pooled, basis, index, penalty, groups)
        ratings[measure], ratings[f"{measure}_se"] = rating, se
        half_estimates: dict[str, list[FloatArray]] = {
            "reliability": [path[:, index, penalty_indices[index]] for path in paths],
            "plain_reliability": [path[:, index, index] for path in position_only_paths],
            "raw_reliability": [
                half.totals[:, index] / np.maximum(half.hours, 1e-9) for half in halves
            ],
        }
        centered = {
            (name, half): ridge.center_by_group(values, groups, pooled.hours)
            for name, estimates in half_estimates.items()
            for half, values in enumerate(estimates)
        }
        reliability = _compute_reliability(pd.DataFrame(centered, skaters)[is_qualified])
        reliability_frames.append(reliability.assign(measure=measure, penalty=penalty))
    return ratings, pd.concat(reliability_frames, ignore_index=True)


def _pool_statistics(
    half_seasons: Sequence[HalfSeasonStatistics], skaters: pd.MultiIndex
) -> ridge.SufficientStatistics:
    members = [(member.statistics, skaters.get_indexer(member.skaters)) for member in half_seasons]
    return ridge.pool_statistics(members, len(skaters), len(MEASURES))


def _score_forward_validation(
    half_seasons: Sequence[HalfSeasonStatistics], covariates: Covariates, skaters: pd.MultiIndex
) -> FloatArray:
    """Return the SSE reduction, by measure and penalty, of each season given the earlier ones."""
    sse_reduction = np.zeros((len(MEASURES), len(ridge.PENALTIES)))
    for season in sorted({member.season for member in half_seasons})[1:]:
        training = [member for member in half_seasons if member.season < season]
        path = ridge.solve_regularization_path(
            _pool_statistics(training, skaters),
            _build_prior_basis(covariates, f"before {season}", skaters),
        )
        for held_out in (member for member in half_seasons if member.season == season):
            sse_reduction += ridge.compute_sse_reduction(
                path[skaters.get_indexer(held_out.skaters)], held_out.statistics
            )
    return sse_reduction


def _get_position_groups(covariates: Covariates, skaters: pd.MultiIndex) -> np.ndarray:
    """Return a code from 0 to 3 for each coefficient's side and position (forward or defender)."""
    player_ids = skaters.get_level_values("player_id")
    is_defender = covariates.get_matrix("all", player_ids)[:, 0].astype(int)
    return 2 * (skaters.get_level_values("side") == "offence") + is_defender


def _build_prior_basis(
    covariates: Covariates, sample_name: str | None, skaters: pd.MultiIndex
) -> ridge.Matrix:
    """Build a basis with separate covariate coefficients for defence and offence.

    `skaters` must be sorted by side. If `sample_name` is None, position is the only covariate.
    """
    values = covariates.get_matrix(sample_name or "all", skaters.get_level_values("player_id"))
    values = np.column_stack([np.ones(len(values)), values if sample_name else values[:, 0]])
    defence_count = np.sum(skaters.get_level_values("side") == "defence")
    return ridge.build_covariate_basis(linalg.block_diag(*np.split(values, [defence_count])))


def _compute_reliability(estimates: pd.DataFrame) -> pd.DataFrame:
    """`estimates` is indexed by (side, player_id), and its columns by (output column, half)."""
    sides = estimates.index.get_level_values("side")
    estimates_by_side = {side: estimates[sides == side] for side in ID_COLUMN_BY_SIDE}
    estimates_by_side["net"] = estimates.groupby("player_id").sum(min_count=2).dropna()
    names = estimates.columns.unique(0)
    return pd.DataFrame(
        {"side": side, "players": len(rows)}
        | {name: _apply_spearman_brown(rows[name].to_numpy()) for name in names}
        for side, rows in estimates_by_side.items()
    )


def _apply_spearman_brown(halves: FloatArray) -> float:
    """Return the full-sample reliability implied by the correlation of the columns of `halves`."""
    if len(halves) < MIN_RELIABILITY_SKATERS or not np.ptp(halves, axis=0).all():
        return np.nan
    correlation = max(pd.DataFrame(halves).corr().iloc[0, 1], 0)
    return float(2 * correlation / (1 + correlation))
