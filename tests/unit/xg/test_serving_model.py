"""`predict` and `explain` of every kind of learner, on data frames."""

import subprocess
import sys
from functools import cache

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from rinkhouse import RinkhouseError, ServingModel
from rinkhouse.xg.learners.attribution import estimate_shap_values
from rinkhouse.xg.model import PenaltyShotPrior, XgModel, fit_model, fit_top_up
from rinkhouse.xg.recipe_schema import Recipe
from support.xg.synthetic_shots import FEATURES, make_shots

TREE_PARAMS = {"rounds": 15, "max_depth": 3}
RECIPE_FIELDS = {
    "booster": {"params": TREE_PARAMS, "calibrator": "isotonic", "identity": ["goalie_id"]},
    "staged": {"params": TREE_PARAMS},
    "logistic": {},
    "by-situation": {"params": TREE_PARAMS},
    "joint": {"params": TREE_PARAMS, "sweeps": 1},
    "sklearn.ensemble.HistGradientBoostingClassifier": {"params": {"max_iter": 20, "max_depth": 3}},
    "sklearn.linear_model:LogisticRegression": {},
}
SHOTS = make_shots()


@cache
def fit_stored_model(learner):
    recipe = Recipe(
        "trial", FEATURES, learner=learner, top_up={"rounds": 3}, **RECIPE_FIELDS[learner]
    )
    base, _ = fit_model(recipe, SHOTS, PenaltyShotPrior(0.3, 50))
    model = fit_top_up(recipe, base, SHOTS.assign(base_margin=base.predict_base_margin(SHOTS)))
    return XgModel.from_bytes(model.serialize_to_bytes())


@pytest.mark.parametrize("learner", RECIPE_FIELDS)
def test_contributions_and_one_baseline_add_up_to_the_whole_model(learner):
    model, shots = fit_stored_model(learner), SHOTS[:300]
    terms = ServingModel(model).explain(shots)
    np.testing.assert_allclose(terms.sum(axis=1), logit(model.predict(shots)), atol=1e-9)
    # A stage without contributions would make the baseline vary by shot.
    assert np.ptp(terms["baseline"][2:]) < 1e-4
    assert (terms[:2].drop(columns="baseline") == 0).all(axis=None)
    assert terms["shot_distance"].corr(shots["shot_distance"]) < -0.8
    assert terms["shot_distance"].abs().mean() > 3 * terms["shot_angle"].abs().mean()


@pytest.mark.parametrize("learner", RECIPE_FIELDS)
def test_duckdb_frames_with_nulls_and_unseen_levels_are_scored_as_in_training(learner):
    model = fit_stored_model(learner)
    with duckdb.connect() as connection:
        connection.register("shots", SHOTS[2:40])
        frame = connection.sql("""
            select * replace (
                shot_distance::double as shot_distance,
                null::integer as shot_angle,
                if(shooter_id < 5, null, is_empty_net::boolean) as is_empty_net,
                shot_type::varchar as shot_type
            ) from shots
        """).df()
    expected = SHOTS[2:40].assign(
        shot_angle=np.nan, is_empty_net=SHOTS["is_empty_net"].mask(SHOTS["shooter_id"] < 5)
    )
    serving = ServingModel(model)
    np.testing.assert_allclose(serving.predict(frame), model.predict(expected), atol=1e-9)
    np.testing.assert_allclose(serving.predict(frame.astype(object)), serving.predict(frame))
    for shot_type in (None, "lacrosse"):
        assert serving.predict(frame.assign(shot_type=shot_type)).between(0, 1).all()


def test_results_keep_the_index_and_a_blocked_attempt_is_nan():
    model = ServingModel(fit_stored_model("staged"))
    shots = SHOTS[2:5].assign(is_blocked=[False, True, False]).set_axis(["b", "a", "a"])
    for result in (model.predict(shots), model.explain(shots)["shot_distance"]):
        assert list(result.index) == ["b", "a", "a"]
        assert list(result.isna()) == [False, True, False]
    assert model.predict(shots[:0]).empty
    assert list(model.explain(shots[:0])) == ["baseline", *FEATURES]


def test_bad_frames_get_errors_that_name_the_columns():
    model = ServingModel(fit_stored_model("staged"))
    with pytest.raises(RinkhouseError, match="shot_angle, shot_type, is_located"):
        model.predict(SHOTS.drop(columns=["shot_angle", "shot_type", "is_located"]))
    with pytest.raises(RinkhouseError, match=r"'far'.*shot_distance"):
        model.explain(SHOTS.assign(shot_distance="far"))
    with pytest.raises(TypeError, match="DataFrame"):
        model.predict(SHOTS.to_dict())


def test_estimated_shap_values_are_exact_for_an_additive_model():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)), columns=["a", "b", "c"])
    weights = np.array([2.0, 0.0, -1.0])
    values = estimate_shap_values(lambda rows: rows.to_numpy() @ weights, frame[:5], frame[5:])
    np.testing.assert_allclose(values, (frame[:5] - frame[5:].mean()) * weights, atol=1e-12)


def test_importing_the_package_imports_no_dependency():
    script = (
        "import sys; before = set(sys.modules); import rinkhouse; "
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(imported) - sys.stdlib_module_names == {"rinkhouse"}
