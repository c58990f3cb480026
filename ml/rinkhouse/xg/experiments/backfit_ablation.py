"""Isolates the effects of cross-fitting, backfitting and calibration in the joint fit."""

import pandas as pd
from msgspec.structs import asdict, replace

from rinkhouse.core.console import show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg import calibration, evaluation
from rinkhouse.xg.learners import backfit
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.trainer import Trainer
from rinkhouse.xg.walk_forward_splits import MIN_TRAINING_SHOTS, select_training_window

# (cause, model, reference). The first three lifts sum to the fourth, which `promote` evaluates.
COMPARISONS = (
    ("cross-fitting", "folds", "blind"),
    ("backfitting", "joint, folds' calibrator", "folds"),
    ("calibration", "joint", "joint, folds' calibrator"),
    ("all three", "joint", "blind"),
    ("any calibrator", "joint", "joint, uncalibrated"),
    ("nested backfit", "nested", "blind"),
)


def run_ablation(
    session: BuildSession, base_recipe: Recipe, season: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the joint fit's iterations, and the lift of each of COMPARISONS on `season`.

    Every model derives from `base_recipe` and is trained on earlier seasons. None gets a top-up,
    which would mask differences in calibration.
    """
    if base_recipe.learner != "booster" or base_recipe.identity:
        raise RinkhouseError(
            f"{base_recipe.name} is not a single booster without identities, as `one-booster` is."
        )
    dataset = Trainer(session, base_recipe).dataset
    history = select_training_window(dataset.games[dataset.games["season"] < season], base_recipe)
    if history["shot_count"].sum() < MIN_TRAINING_SHOTS:
        raise RinkhouseError(
            f"Fitting takes {MIN_TRAINING_SHOTS:,} shots before {season}, and the home has fewer."
        )
    recipes = {
        "blind": base_recipe,
        # The boosters of the first sweep are fitted with all player offsets at zero.
        "folds": replace(base_recipe, name="folds", learner="joint", sweeps=1),
        "joint": replace(base_recipe, name="joint", learner="joint"),
        "nested": replace(base_recipe, name="nested-backfit", learner="nested"),
    }
    models: dict[str, XgModel] = {}
    with show_progress(f"Backfitting for {season}", len(recipes)) as advance:
        for name, recipe in recipes.items():
            models[name] = Trainer(session, recipe).fit(history, str(season))
            advance(1)
    calibrators = {
        "folds' calibrator": models["folds"].calibrator,
        "uncalibrated": calibration.PlattCalibrator(),
    }
    for name, calibrator in calibrators.items():
        models[f"joint, {name}"] = replace(models["joint"], calibrator=calibrator)
    rows = dataset.load_season(season)
    rows = rows[~rows["is_blocked"] & ~rows["is_penalty_shot"]]
    return _build_iteration_table(models["joint"]), _build_ablation_table(models, rows)


def _build_iteration_table(model: XgModel) -> pd.DataFrame:
    assert isinstance(model.learner, backfit.BackfitLearner)
    sweeps = pd.DataFrame(map(asdict, model.learner.sweeps))
    sweeps.insert(0, "sweep", sweeps.index + 1)
    first_lift = sweeps["lift"].iloc[0]
    return sweeps.assign(lift_growth=sweeps["lift"] / first_lift - 1 if first_lift > 0 else None)


def _build_ablation_table(models: dict[str, XgModel], shots: pd.DataFrame) -> pd.DataFrame:
    xg = {name: model.predict(shots) for name, model in models.items()}
    return pd.DataFrame(
        {"cause": cause, "model": model_name, "against": reference_name}
        | evaluation.compute_log_loss_reduction(
            shots.assign(xg=xg[model_name], reference_xg=xg[reference_name])
        )
        | {"goals_per_xg": shots["is_goal"].sum() / xg[model_name].sum()}
        for cause, model_name, reference_name in COMPARISONS
    )
