"""`rinkhouse explain` and the Python API, on the demo's published xG."""

import shutil

import duckdb
import numpy as np
import pytest
from scipy.special import logit

import rinkhouse
from rinkhouse.core.home import Home
from support.harness import query_frame, run_cli

SCORED_SHOTS = "fct_shot left join fct_shot_xg using (game_id, event_id, game_date, season)"
ORDINARY = "is_located and not is_penalty_shot and not is_blocked"


def find_shot(home, condition):
    sql = f"from {SCORED_SHOTS} where {condition} order by game_id desc, event_id limit 1"
    return query_frame(home, sql).iloc[0]


def explain_shot(home, shot):
    """Return the command's output, and its log odds by row name."""
    output = run_cli(home, "explain", shot["game_id"], shot["event_id"]).stdout
    rows = output.partition("\n\n")[2].splitlines()[1:]
    return output, {row.split("  ")[0]: float(row.split()[-1]) for row in rows}


def assert_terms_add_up(terms, xg):
    assert terms["total"] == pytest.approx(logit(xg), abs=1e-4)
    assert sum(terms.values()) - terms["total"] == pytest.approx(logit(xg), abs=2e-3)


@pytest.mark.parametrize("method", ["walk_forward", "cross_fitted"])
def test_the_terms_add_up_to_the_published_log_odds(demo_home, method):
    shot = find_shot(demo_home, f"{ORDINARY} and scoring_method = '{method}'")
    output, terms = explain_shot(demo_home, shot)
    assert shot["model_version"] in output
    assert "changed" not in output
    assert terms["shot_distance"] != 0
    assert_terms_add_up(terms, shot["xg"])


def test_a_penalty_shot_and_a_blocked_attempt_are_identified(demo_home):
    shot = find_shot(demo_home, "is_penalty_shot")
    output, terms = explain_shot(demo_home, shot)
    assert "penalty shot" in output
    assert list(terms) == ["baseline", "total"]
    assert_terms_add_up(terms, shot["xg"])
    assert "blocked attempt" in explain_shot(demo_home, find_shot(demo_home, "is_blocked"))[0]


@pytest.mark.parametrize(
    ("assignment", "expected"),
    [
        ("shot_distance = shot_distance + 40, x = 0", "promote --rescore"),
        ("is_located = false", "without coordinates"),
    ],
)
def test_changed_features_are_reported(demo_home, tmp_path, assignment, expected):
    shot = find_shot(demo_home, ORDINARY)
    shutil.copytree(demo_home / "fits/xg", tmp_path / "fits/xg")
    shutil.copy(demo_home / "marts.duckdb", tmp_path)
    with duckdb.connect(tmp_path / "marts.duckdb") as marts:
        marts.execute(f"update fct_shot set {assignment} where game_id = {shot['game_id']}")
    output, terms = explain_shot(tmp_path, shot)
    assert expected in output
    assert terms["changed features"] != 0
    assert_terms_add_up(terms, shot["xg"])


def test_an_unknown_shot_is_an_error(demo_home):
    game_id = find_shot(demo_home, ORDINARY)["game_id"]
    for key, expected in {(1, 1): "No shots of game 1", (game_id, 10**12): "no shot with"}.items():
        result = run_cli(demo_home, "explain", *key, check=False)
        assert result.returncode == 1
        assert expected in result.stderr


def test_every_published_version_reproduces_its_scores(demo_home):
    with rinkhouse.connect(demo_home) as marts:
        shots = marts.sql(f"from {SCORED_SHOTS}").df()
    assert shots["model_version"].nunique() > 4
    for version, rows in shots.groupby("model_version"):
        model = rinkhouse.load_xg_model(demo_home, version)
        np.testing.assert_allclose(model.predict(rows), rows["xg"], atol=1e-6)


def test_the_api_is_read_only_and_needs_no_lock(home):
    with (
        Home(home).acquire_write_lock(),
        duckdb.connect(home / "warehouse.duckdb"),
        duckdb.connect(home / "marts.duckdb", read_only=True),
        rinkhouse.connect(str(home)) as marts,
    ):
        assert rinkhouse.load_xg_model(home).version == find_shot(home, ORDINARY)["model_version"]
        with pytest.raises(duckdb.Error, match="read-only"):
            marts.execute("drop table fct_shot")


def test_a_missing_home_or_version_is_an_error(demo_home, tmp_path):
    with pytest.raises(rinkhouse.RinkhouseError, match="rinkhouse build"):
        rinkhouse.load_xg_model(tmp_path / "absent")
    assert not (tmp_path / "absent").exists()
    with pytest.raises(rinkhouse.RinkhouseError, match="model_version of fct_shot_xg"):
        rinkhouse.load_xg_model(demo_home, "absent")
