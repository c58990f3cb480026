"""Changes the serving xG release, then rebuilds and publishes everything that depends on it."""

from collections.abc import Callable

from rinkhouse.core.console import print_message
from rinkhouse.core.errors import GateFailedError, RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.pipeline.build import run_steps_and_publish
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg.experiments.trials import open_feature_session
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.registry import releases, serving
from rinkhouse.xg.registry.promotion import PromotionDecision, evaluate_challenger
from rinkhouse.xg.registry.switch_state import find_interrupted_switch, mark_switch_finished


def promote_recipe(
    home: Home,
    recipe: Recipe,
    overrule: str | None,
    dry_run: bool,
    report_decision: Callable[[PromotionDecision], None],
) -> PromotionDecision:
    """Evaluate `recipe`, serve it if it is approved, and return the decision.

    `overrule` is a reason to serve it despite unmet criteria. With `dry_run`, the decision is not
    logged or applied. `report_decision` is called before the rebuild, which can take minutes.
    If an interrupted promotion of `recipe` is already logged, it is finished and not re-evaluated.
    """
    with open_feature_session(home, recipe) as session:
        if _is_promotion_interrupted(session, recipe):
            print_message(f"The promotion of {recipe.name} was interrupted after it was logged")
            if not dry_run:
                _publish_serving_release(session)
            return PromotionDecision()
        try:
            decision = evaluate_challenger(session, recipe)
        except GateFailedError as error:
            if not dry_run and releases.get_serving_release(home):
                _apply_decision(session, recipe, PromotionDecision([str(error)]), None)
            raise
        report_decision(decision)
        if not dry_run:
            _apply_decision(session, recipe, decision, overrule)
            _publish_serving_release(session)
    return decision


def roll_back_release(home: Home) -> str:
    """Serve the release that the current one replaced, and return its name.

    An interrupted rollback is finished without a second log entry.
    """
    with open_feature_session(home) as session:
        switch = find_interrupted_switch(home)
        if switch and switch.is_rollback:
            print_message(f"Resuming the interrupted rollback to {switch.release_name}")
        else:
            current = releases.get_serving_release(home)
            if current is None or current.replaces is None:
                raise RinkhouseError("There is no earlier model to roll back to.")
            previous = releases.load_release(home, current.replaces)
            serving.update_scores(session, previous)
            releases.append_promotion_log(home, "rolled_back", previous.recipe.name, previous)
        return _publish_serving_release(session)


def _apply_decision(
    session: BuildSession, recipe: Recipe, decision: PromotionDecision, overrule: str | None
) -> None:
    """Log `decision`. If it is approved, first store a new release with all of its scores."""
    home = session.home
    incumbent = releases.get_serving_release(home)
    if decision.is_approved(overrule):
        release = releases.create_release(home, recipe, incumbent)
        serving.update_scores(session, release)
        outcome = "overruled" if decision.unmet_criteria else "promoted"
    else:
        release = incumbent or serving.refresh_serving_release(session)
        outcome = "refused"
    releases.append_promotion_log(
        home,
        outcome,
        recipe.name,
        release,
        reasons="; ".join(decision.reasons) or None,
        overrule=overrule if outcome == "overruled" else None,
        **decision.metrics,
    )


def _is_promotion_interrupted(session: BuildSession, recipe: Recipe) -> bool:
    """Return whether the last logged switch is an unfinished promotion of `recipe`."""
    switch = find_interrupted_switch(session.home)
    if switch is None or switch.is_rollback:
        return False
    release = releases.load_release(session.home, switch.release_name)
    return (
        recipe.has_same_settings(release.recipe)
        and not serving.refresh_serving_release(session).needs_rescoring
    )


def _publish_serving_release(session: BuildSession) -> str:
    """Run every step that follows a log entry, and return the release's name. Idempotent."""
    release = serving.refresh_serving_release(session)
    run_steps_and_publish(session)
    mark_switch_finished(session.home)
    return release.name
