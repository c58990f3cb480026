"""Evaluates a challenger recipe against the serving release. The serving release is not changed."""

from dataclasses import dataclass, field
from typing import Any

import duckdb
import pandas as pd

from rinkhouse.core.errors import GateFailedError
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import evaluation, shot_gates
from rinkhouse.xg.experiments import trials
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.registry import promotion_criteria, serving
from rinkhouse.xg.registry.perturbation_tests import run_perturbation_tests
from rinkhouse.xg.registry.releases import Release
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward import WalkForwardScorer
from rinkhouse.xg.walk_forward_splits import MIN_TRAINING_SHOTS, select_training_window


@dataclass
class PromotionDecision:
    blocking_failures: list[str] = field(default_factory=list)
    """Failed gates, leak tests and eligibility checks, which `--overrule` cannot override."""
    unmet_criteria: list[str] = field(default_factory=list)
    """Failed accuracy and calibration criteria, which `--overrule` overrides."""
    metrics: dict[str, Any] = field(default_factory=dict)
    """Values for the promotion log, by column name."""
    xgf_shifts: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Each team-season's 5v5 xGF% under both models, largest difference first."""

    @property
    def reasons(self) -> list[str]:
        return self.blocking_failures + self.unmet_criteria

    def is_approved(self, overrule: str | None) -> bool:
        """Return whether the challenger may serve. `overrule` is the `--overrule` reason."""
        return not self.blocking_failures and (not self.unmet_criteria or overrule is not None)


def evaluate_challenger(session: BuildSession, recipe: Recipe) -> PromotionDecision:
    """Run the leak tests on `recipe` and, if they pass, compare it with the serving release."""
    trainer = Trainer(session, recipe)
    # A stored model skips the gates, and a column's role may have changed since its fit.
    shot_gates.check_columns(session, recipe.features)
    decision = PromotionDecision(blocking_failures=_list_eligibility_failures(session, recipe))
    training_games = select_training_window(trainer.dataset.games, recipe)
    if (shot_count := training_games["shot_count"].sum()) < MIN_TRAINING_SHOTS:
        decision.blocking_failures.append(
            f"fitting takes {MIN_TRAINING_SHOTS:,} shots, and its training window has "
            f"{shot_count:,}"
        )
        return decision
    result = run_perturbation_tests(trainer)
    decision.blocking_failures += result.failures
    decision.metrics["clock_shift"] = result.clock_shift
    decision.metrics["clock_shift_error"] = result.clock_shift_error
    if not decision.blocking_failures:
        _compare_with_incumbent(decision, trainer)
    return decision


def _compare_with_incumbent(decision: PromotionDecision, trainer: Trainer) -> None:
    session, scorer = trainer.session, WalkForwardScorer(trainer)
    seasons = list(scorer.splits_by_season)
    scores = trials.score_seasons(scorer, seasons)
    serving.check_newest_base(scorer)
    shots = evaluation.load_evaluation_shots(session.connection, scores)
    try:
        incumbent = serving.refresh_serving_release(session)
    except GateFailedError:
        # The incumbent cannot score the current games, so there is no lift to measure.
        decision.metrics["waiver"] = "the serving recipe fails a leak gate"
        if len(held_out := shots[shots["scoring_method"] == "walk_forward"]):
            _check_calibration(decision, promotion_criteria.select_evaluation_shots(held_out)[1])
        return
    reference = pd.concat([incumbent.read_scores(session.home, season) for season in seasons])
    shots = shots.merge(
        reference[["game_id", "event_id", "xg", "scoring_method"]].rename(
            columns={"xg": "reference_xg", "scoring_method": "reference_method"}
        )
    )
    shifts = decision.xgf_shifts = _compute_xgf_shifts(session.connection, shots)
    decision.metrics["max_xgf_pct_shift"] = shifts["shift"].abs().max()
    decision.metrics["xgf_pct_correlation"] = shifts["xgf_pct_now"].corr(shifts["xgf_pct_then"])
    held_out = shots[shots[["scoring_method", "reference_method"]].eq("walk_forward").all(axis=1)]
    unmet_lift_criteria = ["no game has enough history for a walk-forward comparison"]
    if len(held_out):
        evaluated, metrics = promotion_criteria.measure_lift(held_out)
        decision.metrics |= metrics
        _check_calibration(decision, evaluated)
        unmet_lift_criteria = promotion_criteria.list_unmet_lift_criteria(metrics)
    if incumbent.needs_rescoring and trainer.recipe.has_same_settings(incumbent.recipe):
        decision.metrics["waiver"] = f"it refits the recipe of {incumbent.name} on the current data"
        decision.unmet_criteria.clear()
    elif unmet_lift_criteria and (leak_failure := _find_leak_failure(session, incumbent)):
        decision.metrics["waiver"] = f"{incumbent.name} {leak_failure}"
    else:
        decision.unmet_criteria = unmet_lift_criteria + decision.unmet_criteria


def _find_leak_failure(session: BuildSession, incumbent: Release) -> str | None:
    """Run a challenger's leak tests on `incumbent`, and describe the first failure, if any."""
    if incumbent.leak_failure:
        return incumbent.leak_failure
    try:
        failures = (
            _list_eligibility_failures(session, incumbent.recipe)
            or run_perturbation_tests(Trainer(session, incumbent.recipe)).failures
        )
    except GateFailedError:
        return "fails a leak gate"
    return f"fails a leak test: {failures[0]}" if failures else None


def _list_eligibility_failures(session: BuildSession, recipe: Recipe) -> list[str]:
    metadata = shot_gates.get_column_metadata(session)
    failures = [f"{name} is an identity column, and xG is talent-blind" for name in recipe.identity]
    failures += [
        f"{name} sees {metadata[name]['sees']}"
        for name in recipe.features
        if "sees" in metadata[name]
    ]
    if recipe.attempts == "all":
        failures.append("it counts blocked attempts, and xG is for unblocked ones")
    return failures


def _check_calibration(decision: PromotionDecision, shots: pd.DataFrame) -> None:
    metrics = evaluation.compute_metrics(shots)
    decision.metrics.update(
        shots=len(shots), goals_per_xg=metrics["goals_per_xg"], ece=metrics["ece"]
    )
    decision.unmet_criteria += promotion_criteria.list_unmet_calibration_criteria(
        decision.metrics, expected_goals=shots["xg"].sum()
    )


def _compute_xgf_shifts(connection: duckdb.DuckDBPyConnection, shots: pd.DataFrame) -> pd.DataFrame:
    """Return 5v5 xGF% by team-season. dbt creates `compute_xgf_pct` from the marts' definition."""
    connection.register("compared_scores", shots[["game_id", "event_id", "xg", "reference_xg"]])
    shifts = connection.sql("""
        select season, team,
            intermediate.compute_xgf_pct(
                sum(if(is_for, reference_xg, 0)), sum(if(is_for, 0, reference_xg))
            ) as xgf_pct_now,
            intermediate.compute_xgf_pct(sum(if(is_for, xg, 0)), sum(if(is_for, 0, xg)))
                as xgf_pct_then,
            xgf_pct_then - xgf_pct_now as shift
        from intermediate.int_team_shot_5v5 inner join compared_scores using (game_id, event_id)
        group by season, team
        order by abs(shift) desc, season, team
    """).df()
    connection.unregister("compared_scores")
    return shifts
