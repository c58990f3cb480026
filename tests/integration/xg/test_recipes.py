"""Recipes are validated when they are loaded, before the warehouse is opened."""

import msgspec
import pytest

from rinkhouse.core.home import Home
from rinkhouse.xg import recipe
from rinkhouse.xg.experiments import trials
from rinkhouse.xg.registry import releases
from support.harness import run_cli


def write_recipe(directory, text, name="mine"):
    path = directory / f"{name}.yml"
    path.write_text(f"extends: default\n{text}\n")
    return path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("add: [is_defender]\nwindow: 2\nadd: [is_home]", "duplicate key add"),
        ("params: {eta: 0.1, eta: 0.2}", "duplicate key eta"),
        ("params: {eta: 0.1, learning_rate: 0.2}", "same parameter"),
        ("params: {max_dept: 3}", '"max_dept", which XGBoost does not use'),
        ("top_up: {n_estimators: 3}", 'top_up has "n_estimators"'),
        ("params: {eta: -1}", "XGBoost rejected params"),
        ("params: {rounds: 0}", "rounds in params must be at least 1"),
        ("params: {patience: 0}", "patience in params must be at least 1"),
        ("params: {objective: 'reg:squarederror'}", "binary:logistic"),
        ("params: [eta]", "not a valid recipe"),
        ("exclude_seasons: [2021]", "2021, which is not a season"),
        ("exclude_seasons: [20202022]", "20202022, which is not a season"),
        ("learner: by-situation\ndrop: [is_empty_net]", "needs is_empty_net"),
        ("learner: by-situation\ndrop: [shot_angle]", "needs shot_angle"),
        ("learner: logistic\nidentity: [shooter_id]", "does not support identity"),
        ("learner: logistic\nmonotone: {shot_distance: -1}", "does not support monotone"),
        ("learner: logistic\nparams: {eta: 0.1}", "sets params"),
        ("learner: forest", "must be one of booster"),
        ("drop: [forward_sped]", "drops forward_sped"),
        ("drop: [is_goal]", "drops is_goal"),
        ("identity: [shooter_id, shooter_id]", "identity repeats"),
    ],
)
def test_an_invalid_recipe_is_rejected_with_its_file_and_cause(tmp_path, text, cause):
    path = write_recipe(tmp_path, text)
    result = run_cli(tmp_path / "home", "compare", "default", path, check=False)
    assert result.returncode == 1
    assert cause in result.stderr
    assert str(path) in result.stderr


@pytest.mark.parametrize("command", ["gate", "train", "score", "promote", "evaluate", "sweep"])
def test_each_command_validates_before_it_opens_the_home(tmp_path, command):
    path = write_recipe(tmp_path, "exclude_seasons: [2021]")
    result = run_cli(tmp_path / "home", command, "--recipe", path, check=False)
    assert "not a season" in result.stderr
    assert not (tmp_path / "home").exists()


def test_an_alias_overrides_the_inherited_parameter(tmp_path):
    home = Home(tmp_path)
    default = recipe.load_recipe(home, "default")
    loaded = recipe.load_recipe(home, str(write_recipe(tmp_path, "params: {lambda: 1}")))
    [variation] = trials.expand_grid(default, {"lambda": [1]})
    assert loaded.params == variation.params == default.params | {"reg_lambda": 1}


def test_dropping_a_feature_that_the_parent_lacks_is_a_no_op(tmp_path):
    home = Home(tmp_path)
    path = write_recipe(tmp_path, "drop: [forward_speed, seconds_in_zone, x]")
    expected = [name for name in recipe.load_recipe(home, "default").features if name != "x"]
    assert recipe.load_recipe(home, str(path)).features == expected


def test_a_sweep_rejects_an_unknown_parameter(tmp_path):
    assert '"max_dept"' in run_cli(tmp_path, "sweep", "--set", "max_dept=3", check=False).stderr


def test_every_shipped_recipe_is_valid(tmp_path):
    home = Home(tmp_path)
    names = list(recipe.list_recipes(home))
    assert [recipe.load_recipe(home, name).name for name in names] == names != []


def test_a_stored_release_opens_even_if_its_recipe_is_now_invalid(tmp_path):
    home = Home(tmp_path)
    stored = msgspec.structs.replace(recipe.load_recipe(home, "default"), exclude_seasons=[2021])
    releases.Release("mine [v2]-2", stored).save(home)
    assert releases.load_release(home, "mine [v2]-2").recipe == stored
