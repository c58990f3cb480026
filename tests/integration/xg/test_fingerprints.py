"""An edit to code, a suite or a label refits unpinned models, and keeps the pinned ones."""

import io
import json
import shutil
from importlib.metadata import version

import pandas as pd
import pytest

from rinkhouse.core.home import Home
from rinkhouse.xg.experiments.trials import open_feature_session
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.registry.releases import get_serving_release
from rinkhouse.xg.trainer import Trainer
from support.harness import ROOT, copy_project, run_cli, spawn_cli

SEASON = 20122013
COMPARE = ("compare", "distance", "small", "--season", SEASON, "--csv")

pytestmark = pytest.mark.xdist_group("fingerprints")


def parse_log_loss(output):
    table = pd.read_csv(io.StringIO(output)).query("strength == 'all'")
    return table.set_index("recipe")["log_loss"]


def list_model_files(home):
    return {path: path.stat().st_mtime_ns for path in home.glob("fits/xg/models/*.msgpack")}


@pytest.fixture(scope="module")
def compared_home(demo_home, tmp_path_factory):
    """A home with the stored models of one `compare`, and the log loss that it reported."""
    home = shutil.copytree(demo_home, tmp_path_factory.mktemp("fingerprints") / "home")
    (home / "recipes").mkdir()
    (home / "recipes/small.yml").write_text("features: [shot_distance]\nparams: {max_depth: 2}\n")
    return home, parse_log_loss(run_cli(home, *COMPARE).stdout)


def test_an_unchanged_method_refits_nothing(compared_home):
    home, _ = compared_home
    before = list_model_files(home)
    run_cli(home, *COMPARE)
    assert list_model_files(home) == before


def test_a_code_edit_refits_comparisons_and_keeps_pinned_scores(compared_home, tmp_path):
    home, log_loss = compared_home
    package = shutil.copytree(ROOT / "ml/rinkhouse", tmp_path / "rinkhouse")
    path = package / "xg/learners/trees.py"
    path.write_text(path.read_text().replace('"rounds", 2000', '"rounds", 1'))

    def run_edited_code(*arguments):
        process = spawn_cli(home, *arguments, PYTHONPATH=tmp_path, DBT_PROJECT_DIR=ROOT)
        stdout, stderr = process.communicate()
        assert process.returncode == 0, stderr
        return stdout

    edited_log_loss = parse_log_loss(run_edited_code(*COMPARE))
    assert edited_log_loss["distance"] == log_loss["distance"]
    assert edited_log_loss["small"] != log_loss["small"]

    release = get_serving_release(Home(home))
    scores = release.read_scores(Home(home), SEASON)
    run_edited_code("score")
    assert get_serving_release(Home(home)).pinned_models == release.pinned_models
    pd.testing.assert_frame_equal(release.read_scores(Home(home), SEASON), scores, check_exact=True)


def test_a_suite_edit_gates_a_stored_model_again(compared_home, tmp_path):
    home, _ = compared_home
    path = copy_project(tmp_path) / "expectations/shot_predictions.json"
    suite = json.loads(path.read_text())
    suite["expectations"][-1]["kwargs"]["max_auc"] = 0.3
    path.write_text(json.dumps(suite))
    result = run_cli(home, *COMPARE, check=False, DBT_PROJECT_DIR=tmp_path)
    assert "The gate shot_predictions refused" in result.stderr


@pytest.mark.parametrize("label", ["is_on_goal", "is_on_target"])
def test_a_changed_label_refits_without_invalidating_pinned_models(compared_home, label):
    home, _ = compared_home
    recipe = Recipe("labels", ["shot_distance"], learner="staged", params={"rounds": 2})
    with open_feature_session(Home(home)) as session:
        trainer = Trainer(session, recipe)
        original = trainer.fit(trainer.dataset.games, "all")
        session.connection.begin()
        session.connection.execute(f"update main.fct_shot set {label} = true where event_id < 30")
        trainer = Trainer(session, recipe)
        refitted = trainer.fit(trainer.dataset.games, "all")
        session.connection.rollback()
    assert refitted.fingerprint != original.fingerprint
    assert trainer.load_if_valid(original.version).fingerprint == original.fingerprint
    assert trainer.read_model(refitted.version).package_version == version("rinkhouse")
