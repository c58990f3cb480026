"""The commands that evaluate and compare recipes."""

import io
import shutil

import pandas as pd
import pytest
from sklearn import metrics as sklearn

from support.harness import ROOT, query_frame, query_scalar, run_cli

LAST_SEASON = 20122013

pytestmark = pytest.mark.xdist_group("experiment_home")


@pytest.fixture(scope="module")
def experiment_home(demo_home, tmp_path_factory):
    home = shutil.copytree(demo_home, tmp_path_factory.mktemp("experiment_home") / "home")
    (home / "recipes").mkdir()
    return home


def run_csv_command(home, *args):
    return pd.read_csv(io.StringIO(run_cli(home, *args, "--csv").stdout))


def test_evaluate_agrees_with_the_mart_and_with_scikit_learn(experiment_home):
    metrics = (
        run_csv_command(experiment_home, "evaluate")
        .set_index(["season", "strength"])
        .loc[LAST_SEASON, "all"]
    )
    shots = query_frame(
        experiment_home,
        "select is_goal, xg from fct_shot as shots join fct_shot_xg using (game_id, event_id) "
        f"where shots.season = {LAST_SEASON} and not is_penalty_shot",
    )
    mart = query_frame(
        experiment_home,
        f"from mart_model_quality where season = {LAST_SEASON} and strength = 'all'",
    ).iloc[0]
    for name, measure in [
        ("log_loss", sklearn.log_loss),
        ("auc", sklearn.roc_auc_score),
        ("brier", sklearn.brier_score_loss),
    ]:
        expected = measure(shots["is_goal"], shots["xg"])
        assert [metrics[name], mart[name]] == pytest.approx([expected] * 2, abs=1e-5)
        assert metrics[f"{name}_low"] < expected < metrics[f"{name}_high"]
    assert metrics["ece"] == pytest.approx(mart["ece"], abs=2e-4)


def test_the_shipped_recipes_are_evaluated_on_the_same_shots(experiment_home):
    names = ["distance", "baseline", "linear", "by-situation", "on-ice", "all-attempts"]
    metrics = run_csv_command(experiment_home, "compare", *names, "--season", LAST_SEASON).query(
        "strength == 'all'"
    )
    assert list(metrics["recipe"]) == names
    assert metrics["shots"].nunique() == 1
    lift = metrics.set_index("recipe")["lift"]
    assert lift["distance"] == 0
    assert (lift[["linear", "by-situation", "on-ice"]] > 0.002).all()


def test_a_users_recipe_chooses_its_seasons_and_constraints(experiment_home):
    (experiment_home / "recipes/mine.yml").write_text(
        "features: [shot_distance]\nmonotone: {shot_distance: -1}\n"
        "exclude_seasons: [20112012]\ncalibrator: isotonic\n"
    )
    scores = pd.read_csv(io.StringIO(run_cli(experiment_home, "score", "--recipe", "mine").stdout))
    shots = scores.merge(
        query_frame(
            experiment_home, f"from fct_shot where season = {LAST_SEASON} and not is_penalty_shot"
        )
    )
    assert shots["trained_through"].max() < "2011-08"
    curve = shots.sort_values("shot_distance")["xg"]
    assert curve.is_monotonic_decreasing
    assert curve.iloc[0] > 3 * curve.iloc[-1]


def test_cross_validation_by_season_learns_from_later_seasons(experiment_home):
    args = ("evaluate", "--recipe", "distance", "--season", 20112012)
    forward, cross_validated = (
        run_csv_command(experiment_home, *args, "--method", m)
        for m in ("walk-forward", "season-cv")
    )
    assert list(forward["shots"]) == list(cross_validated["shots"])
    assert 0 < abs(forward["log_loss"][0] - cross_validated["log_loss"][0]) < 0.01


def test_sweep_tries_each_setting_and_excludes_the_last_season(experiment_home):
    metrics = run_csv_command(experiment_home, "sweep", "--set", "rounds=1,100")
    assert list(metrics["recipe"]) == ["rounds=100", "rounds=1"]
    assert set(metrics["season"]) == {20112012}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("features: [shot_speed]", "shot_speed, which fct_shot does not have"),
        ("extends: default\nwindwo: 2", "unknown field `windwo`"),
        ("extends: default\ncalibrator: magic", "calibrator"),
        ("extends: broken", "extends itself"),
        ("extends: default\ndrop: [nothing]", "drops nothing"),
        ("features: [", "not a YAML mapping"),
        ("extends: default\nparams: {max_depth: deep}", "XGBoost rejected"),
        ("extends: default\nparams: {rounds: many}", "rounds"),
        ("extends: default\nparams: {scale_pos_weight: 10}", "scale_pos_weight"),
        ("extends: default\nmonotone: {distance: -1}", "distance"),
    ],
)
def test_train_rejects_an_invalid_recipe_with_its_cause(experiment_home, text, cause):
    (experiment_home / "recipes/broken.yml").write_text(text)
    result = run_cli(experiment_home, "train", "--recipe", "broken", check=False)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "broken" in result.stderr


def test_there_is_nothing_to_promote_or_roll_back_at_first(experiment_home):
    assert "no challenger" in run_cli(experiment_home, "promote", check=False).stderr
    assert "no earlier model" in run_cli(experiment_home, "rollback", check=False).stderr


def test_starter_writes_a_seed_fitted_through_the_requested_season(experiment_home, tmp_path):
    path = tmp_path / "starter.csv"
    run_cli(experiment_home, "starter", path, "--through-season", 20112012)
    seed = pd.read_csv(path)
    assert list(seed.columns) == list(pd.read_csv(ROOT / "seeds/xg/xg_starter.csv").columns)
    last_date = "select max(game_date)::varchar from fct_shot where season = 20112012"
    assert set(seed["trained_through"]) == {query_scalar(experiment_home, last_date)}
    coefficients = seed.set_index("feature")["coefficient"]
    assert -3.5 < coefficients["intercept"] < -2
    assert coefficients["shot_distance"] < 0 < coefficients["is_empty_net"]


def test_starter_rejects_seasons_with_too_few_shots(experiment_home, tmp_path):
    path = tmp_path / "starter.csv"
    result = run_cli(experiment_home, "starter", path, "--through-season", 19992000, check=False)
    assert "Fitting takes 4,000 shots" in result.stderr
    assert not path.exists()
