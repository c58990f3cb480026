"""Recipes that name a class: lookup, validation, isolation from outcomes, and storage."""

import sys

import numpy as np
import pytest

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.xg.experiments.trials import expand_grid
from rinkhouse.xg.learners.plugin import compute_class_fingerprint
from rinkhouse.xg.model import PenaltyShotPrior, XgModel, fit_model
from rinkhouse.xg.recipe import load_recipe
from support.xg.synthetic_shots import make_shots

HISTOGRAM = "sklearn.ensemble.HistGradientBoostingClassifier"
LOCAL_RECIPE = "features: [shot_distance]\nlearner: mine.Linear"
SOURCE = """\
class Linear:
    @classmethod
    def fit(cls, recipe, train, holdout):
        return cls()

    def predict_margin(self, shots):
        return -0.06 * shots["shot_distance"]
"""


def load_with_source(directory, recipe_text=LOCAL_RECIPE, source=SOURCE):
    (directory / "recipes").mkdir(exist_ok=True)
    (directory / "recipes/mine.py").write_text(source)
    (directory / "recipes/trial.yml").write_text(recipe_text)
    return load_recipe(Home(directory), "trial")


def fit_recipe(recipe):
    return fit_model(recipe, make_shots(), PenaltyShotPrior(0.3, 50))[0]


def test_a_stored_model_keeps_its_source_and_an_edit_changes_the_settings(tmp_path):
    recipe = load_with_source(tmp_path)
    model, shots = fit_recipe(recipe), make_shots(50)
    edited = load_with_source(tmp_path, source=SOURCE.replace("0.06", "0.03"))
    assert not edited.has_same_settings(recipe)
    assert not np.allclose(fit_recipe(edited).predict(shots), model.predict(shots))

    (tmp_path / "recipes/mine.py").unlink()
    del sys.modules[type(model.learner.estimator).__module__]
    restored = XgModel.from_bytes(model.serialize_to_bytes())
    np.testing.assert_array_equal(restored.predict(shots), model.predict(shots))


def test_an_installed_class_is_fingerprinted_by_its_file(tmp_path, monkeypatch):
    (tmp_path / "installed_learner.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    recipe = load_with_source(tmp_path, LOCAL_RECIPE.replace("mine", "installed_learner"))
    before = compute_class_fingerprint(recipe)
    (tmp_path / "installed_learner.py").write_text(SOURCE.replace("0.06", "0.03"))
    assert compute_class_fingerprint(recipe) != before


def test_a_class_is_found_in_the_users_project(tmp_path, monkeypatch):
    (tmp_path / "dbt_project.yml").write_text("name: analysis")
    (tmp_path / "packages.yml").write_text("packages: [{local: rinkhouse}]")
    (tmp_path / "learners").mkdir()
    (tmp_path / "learners/linear.py").write_text(SOURCE)
    home = tmp_path / "data"
    home.mkdir()
    monkeypatch.setenv("DBT_PROJECT_DIR", str(tmp_path))
    recipe = load_with_source(home, LOCAL_RECIPE.replace("mine", "learners.linear"), source="")
    assert recipe.learner_source == SOURCE


def test_a_classifier_gets_its_own_params_and_none_of_xgboosts(tmp_path):
    text = f"extends: default\nlearner: {HISTOGRAM}\nparams: "
    text += "{learning_rate: 1e-1, early_stopping: false, max_depth: null}"
    recipe = load_with_source(tmp_path, text)
    assert recipe.params == {"learning_rate": 0.1, "early_stopping": False, "max_depth": None}
    [variation] = expand_grid(recipe, {"learning_rate": [0.2]})
    assert variation.params == recipe.params | {"learning_rate": 0.2}


@pytest.mark.parametrize(
    ("fields", "source", "expected"),
    [
        ("learner: absent.Linear", SOURCE, "put absent.py in the home's recipes/"),
        ("learner: mine.Absent", SOURCE, "mine has no class Absent"),
        ("learner: mine.Linear", "class Linear(", "SyntaxError"),
        ("learner: mine.Linear", "import sibling", "only installed packages"),
        ("learner: mine.Linear", SOURCE + "    inputs = ('shooter_id',)", "reads shooter_id"),
        ("learner: mine.Linear", SOURCE + "    labels = ('team',)", "labels team"),
        ("learner: sklearn.svm.LinearSVC", "", "predict_proba"),
        (f"learner: {HISTOGRAM}\nparams: {{eta: 1}}", "", "unexpected keyword argument 'eta'"),
        (f"learner: {HISTOGRAM}\nparams: {{class_weight: balanced}}", "", "class_weight"),
        ("learner: sklearn.neighbors.KNeighborsClassifier\nseason_decay: 0.5", "", "must be 1"),
        ("params: {eta: [1]}", "", "a number or a string"),
    ],
)
def test_an_unusable_class_is_rejected_before_any_fit(tmp_path, fields, source, expected):
    with pytest.raises(RinkhouseError, match=expected):
        load_with_source(tmp_path, f"features: [shot_distance]\n{fields}", source)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('shots["is_goal"]', "at line 7: KeyError: 'is_goal'"),
        ('shots["shooter_id"]', "KeyError: 'shooter_id'"),
        ('shots["shot_distance"].shift(-1).fillna(0)', "each row alone"),
        ('shots["shot_distance"].shift(-1)', "one finite number"),
    ],
)
def test_prediction_cannot_read_outcomes_players_or_other_rows(tmp_path, expression, expected):
    recipe = load_with_source(tmp_path, source=SOURCE.replace('shots["shot_distance"]', expression))
    with pytest.raises(RinkhouseError, match=expected):
        fit_recipe(recipe)
