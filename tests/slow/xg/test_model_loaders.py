"""Both model loaders give the published xG, with the examples of the docs."""

import shutil
import sys

import numpy as np
import pandas as pd

import rinkhouse
from support.harness import query_frame, run_cli
from support.pipeline.installation import CLEAN_ENVIRONMENT
from support.xg.doc_examples import run_learner_examples, run_python, run_python_examples

SCORED_SHOTS = "from fct_shot inner join fct_shot_xg using (game_id, event_id)"
REPORT_MLFLOW_IMPORT = """
import sys
from rinkhouse.cli import app
app(["score"], standalone_mode=False)
print("mlflow" in sys.modules)
"""


def test_both_loaders_equal_the_latest_published_xg_on_the_real_seasons(real_home):
    run_python_examples(sys.executable, real_home)


def test_a_home_without_a_current_champion_gets_one_once(home):
    (home / "fits/mlflow/champion_fingerprint.txt").unlink(missing_ok=True)
    shutil.rmtree(home / "fits/mlflow/artifacts")
    imports = [run_python(sys.executable, home, "-c", REPORT_MLFLOW_IMPORT) for _ in range(2)]
    assert [output.split()[-1] for output in imports] == ["True", "False"]
    run_python_examples(sys.executable, home)

    [path] = home.glob("fits/mlflow/artifacts/**/shap_values.csv")
    shap = pd.read_csv(path).set_index(["game_id", "event_id"])
    shots = query_frame(home, "from fct_shot").set_index(shap.index.names).loc[shap.index]
    expected = rinkhouse.load_xg_model(home).explain(shots)
    assert list(shap) == list(expected)
    np.testing.assert_allclose(shap, expected, atol=1e-3)


def test_a_scikit_learn_classifier_is_promoted_loaded_and_explained(home, wheel_installation):
    run_learner_examples(wheel_installation.python, home, CLEAN_ENVIRONMENT)
    assert rinkhouse.load_xg_model(home).version.startswith("histogram-")
    run_python_examples(sys.executable, home)
    shot = query_frame(home, f"{SCORED_SHOTS} where is_located and not is_penalty_shot").iloc[-1]
    output = run_cli(home, "explain", shot["game_id"], shot["event_id"]).stdout
    assert "histogram-" in output
    assert "changed features" not in output


def test_the_starter_model_loads_and_gives_the_published_xg(demo_home, tmp_path):
    game_id = query_frame(demo_home, "select min(game_id) from fct_shot").iloc[0, 0]
    run_cli(tmp_path, "import", *(demo_home / "league").rglob(f"*{game_id}*"))
    run_cli(tmp_path, "build", "--through", "xg")
    shots = query_frame(tmp_path, SCORED_SHOTS)
    assert set(shots["scoring_method"]) == {"starter"}
    np.testing.assert_allclose(
        rinkhouse.load_xg_model(tmp_path).predict(shots), shots["xg"], atol=1e-6
    )
