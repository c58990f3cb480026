"""Backfitting: fits boosters and player offsets alternately, and keeps only the boosters.

A model without player identity attributes the talent of a location's usual shooters to the
location. With player offsets as the base margin, the boosters fit an average player.
"""

from typing import ClassVar

import msgspec
import numpy as np
import pandas as pd
from scipy.special import expit

from rinkhouse.stats import random_effects
from rinkhouse.stats.metrics import FloatArray, compute_log_loss
from rinkhouse.xg.learners import trees
from rinkhouse.xg.recipe_schema import Recipe

FOLD_COUNT = 3
PLAYER_COLUMN_BY_ROLE = {"finishing": "shooter_id", "saving": "goalie_id"}
# The root mean square change in the shots' offsets, in log odds, at which the loop has converged.
CONVERGENCE_TOLERANCE = 0.01


class BackfitIteration(msgspec.Struct):
    """One sweep's out-of-fold log loss reduction, offset SD and RMS change in offsets."""

    lift: float
    offset_sd: float
    change: float


class BackfitLearner(msgspec.Struct, tag="Structure"):
    """The boosters of a joint fit. Player offsets are not stored or used in prediction."""

    inputs: ClassVar[tuple[str, ...]] = tuple(PLAYER_COLUMN_BY_ROLE.values())
    labels: ClassVar[tuple[str, ...]] = ("is_goal",)

    boosters: list[trees.BoosterLearner]
    intercept: float
    sweeps: list[BackfitIteration]

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        """Backfitting supports every recipe field."""

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> "BackfitLearner":
        return fit_backfit(recipe, train, holdout)

    def get_feature_gains(self) -> pd.Series:
        return pd.Series(dtype=float)

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        base_margin = np.full(len(shots), self.intercept)
        return np.mean(
            [booster.predict_margin(shots, base_margin) for booster in self.boosters], axis=0
        )

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        contributions = pd.concat(booster.predict_contributions(shots) for booster in self.boosters)
        return contributions.groupby(level=0).mean()


def fit_backfit(recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> BackfitLearner:
    """Alternate until the offsets converge, for at most `recipe.sweeps` iterations.

    The learner `joint` returns the per-fold boosters. `nested` refits one booster on all of `train`
    with the final offsets. `holdout` is used for early stopping.
    """
    shots = pd.concat([train, holdout], ignore_index=True)
    # Holdout rows get the extra fold index FOLD_COUNT, which no booster or offset is trained on.
    folds = np.append(
        pd.factorize(train["game_id"])[0] % FOLD_COUNT, np.full(len(holdout), FOLD_COUNT)
    )
    is_train, goals = folds < FOLD_COUNT, shots["is_goal"].to_numpy(float)
    intercept = float(random_effects.compute_clipped_logit(goals[is_train].mean()))
    roles, player_offsets = _build_role_matrices(shots), np.zeros(len(shots))

    def fit_with_offsets(rows: np.ndarray) -> trees.BoosterLearner:
        offset_shots = shots.assign(base_margin=intercept + player_offsets)
        return trees.fit_booster(recipe, offset_shots[rows], offset_shots[~is_train])

    sweeps: list[BackfitIteration] = []
    while len(sweeps) < recipe.sweeps and (not sweeps or sweeps[-1].change > CONVERGENCE_TOLERANCE):
        boosters = [
            fit_with_offsets(is_train & (folds != fold_index)) for fold_index in range(FOLD_COUNT)
        ]
        blind_margins = np.full(len(shots), intercept)
        for fold_index, booster in enumerate(boosters):
            blind_margins[folds == fold_index] = booster.predict_margin(
                shots[folds == fold_index], blind_margins[folds == fold_index]
            )
        previous_offsets, player_offsets = (
            player_offsets,
            _fit_out_of_fold_offsets(roles, goals, blind_margins, folds),
        )
        sweeps.append(
            _summarize_iteration(
                *(
                    values[is_train]
                    for values in (goals, blind_margins, player_offsets, previous_offsets)
                )
            )
        )
    return BackfitLearner(
        [fit_with_offsets(is_train)] if recipe.learner == "nested" else boosters, intercept, sweeps
    )


def _build_role_matrices(shots: pd.DataFrame) -> random_effects.Roles:
    """Return an indicator matrix per role. An empty-net shot has no shooter or goalie offset."""
    has_goalie = shots["goalie_id"].notna()
    return {
        role: random_effects.build_indicator_matrix(shots[column].where(has_goalie))[1]
        for role, column in PLAYER_COLUMN_BY_ROLE.items()
    }


def _fit_out_of_fold_offsets(
    roles: random_effects.Roles, goals: FloatArray, blind_margins: FloatArray, folds: np.ndarray
) -> FloatArray:
    """Return each shot's summed offsets, fitted on the training folds other than its own."""
    player_offsets = np.zeros(len(goals))
    for fold_index in range(FOLD_COUNT + 1):
        is_in_fold, is_in_other_fold = (
            folds == fold_index,
            (folds != fold_index) & (folds < FOLD_COUNT),
        )
        effects_by_role = random_effects.fit_random_effects(
            random_effects.select_rows(roles, is_in_other_fold),
            goals[is_in_other_fold],
            blind_margins[is_in_other_fold],
        )
        player_offsets[is_in_fold] = sum(
            roles[role][is_in_fold] @ effects.centered_values
            for role, effects in effects_by_role.items()
        )
    return player_offsets


def _summarize_iteration(
    goals: FloatArray,
    blind_margins: FloatArray,
    player_offsets: FloatArray,
    previous_offsets: FloatArray,
) -> BackfitIteration:
    """Recalibrate both models first, so that the lift excludes any change in the mean rate."""
    strata = np.zeros(len(goals), int)
    loss_without_players, loss_with_players = (
        compute_log_loss(
            goals, expit(random_effects.recalibrate_by_stratum(margins, goals, strata))
        )
        for margins in (blind_margins, blind_margins + player_offsets)
    )
    change = np.sqrt(np.mean((player_offsets - previous_offsets) ** 2))
    return BackfitIteration(
        loss_without_players - loss_with_players, float(player_offsets.std()), float(change)
    )
