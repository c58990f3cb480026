"""Full builds of simulated leagues recover the players' true effects."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from support.harness import query_frame, run_cli

LAST_SEASON = 20122013


def compute_recovery_metrics(ratings, rating, se, truth, weight):
    """Return the correlation and 95% coverage of the column `rating` against the column `truth`."""
    ratings = ratings[ratings[weight] > 0]
    groups = ratings.groupby(
        ratings["position"] == "D" if weight != "shots" else np.zeros(len(ratings))
    )
    group_means = groups.apply(lambda group: np.average(group[truth], weights=group[weight]))
    centered_truth = ratings[truth] - group_means.iloc[groups.ngroup()].to_numpy()
    is_regular = ratings[weight] > ratings[weight].median()
    covered = (ratings[rating] - centered_truth).abs() < 1.96 * ratings[se]
    return ratings[rating][is_regular].corr(centered_truth[is_regular]), covered.mean()


@pytest.mark.parametrize(
    ("rating", "truth", "weight", "min_correlation"),
    [
        ("cf60", "ev_offence", "toi_seconds", 0.75),
        ("ca60", "ev_defence", "toi_seconds", 0.7),
        ("pp_cf60", "pp_offence", "pp_toi_seconds", 0.4),
        ("sh_ca60", "sh_defence", "sh_toi_seconds", 0.3),
    ],
)
def test_rapm_recovers_on_ice_effects(build_league, rating, truth, weight, min_correlation):
    home, true_effects = build_league(1)
    ratings = query_frame(home, f"from mart_rapm where season = {LAST_SEASON}").merge(true_effects)
    correlation, coverage = compute_recovery_metrics(ratings, rating, f"{rating}_se", truth, weight)
    assert correlation > min_correlation
    assert 0.88 < coverage < 0.995


@pytest.mark.parametrize("component", ["finishing", "saving"])
def test_skill_layer_recovers_finishing_and_saving(build_league, component):
    home, true_effects = build_league(1)
    # Read the fit, not the mart: with 30 goalies, saving may fail validation and be unpublished.
    ratings = pd.read_parquet(home / f"fits/skill_rating/{LAST_SEASON}.parquet").merge(true_effects)
    component_ratings = ratings[ratings["component"] == component]
    correlation, coverage = compute_recovery_metrics(
        component_ratings, "rating", "se", component, "shots"
    )
    assert correlation > 0.55
    assert coverage > 0.88
    published_components = set(query_frame(home, "from mart_player_skill")["component"])
    assert published_components - {"saving"} == {"finishing"}


def test_value_correlates_with_true_talent(build_league):
    home, true_effects = build_league(1)
    value = query_frame(
        home, f"from mart_player_value where season = {LAST_SEASON} and evidence = 'enough'"
    ).merge(true_effects, on="player_id", suffixes=("", "_true"))
    skaters = value[value["position"] != "G"]
    hours = skaters["toi_seconds"] / 3600
    net_penalties = skaters["penalties_drawn"] - skaters["penalties_taken"]
    # An attempt is true_value about 0.05 goals, and a skater takes about 0.6 xG an hour.
    true_value = 0.04 * (skaters["ev_offence_true"] + skaters["ev_defence_true"])
    true_value += 0.55 * skaters["finishing_true"] + 0.18 * net_penalties
    assert (skaters["penalties"] / hours).corr(net_penalties) > 0.6
    assert (skaters["gaa"] / hours).corr(true_value) > 0.6


def test_no_effect_is_detected_without_talent(build_league):
    home, _ = build_league(0)
    assert query_frame(home, "from mart_skill_gate")["ships"].tolist() == [False] * 4
    assert query_frame(home, "from mart_player_skill").empty
    assert (
        query_frame(home, "from mart_player_value")[["finishing", "saving"]].isna().all(axis=None)
    )
    ratings = query_frame(home, f"from mart_rapm where season = {LAST_SEASON}")
    assert (ratings["cf60"].abs() > 1.96 * ratings["cf60_se"]).mean() < 0.05


def test_new_game_refits_only_its_pool(build_league, tmp_path):
    home = shutil.copytree(build_league(1)[0], tmp_path / "home")
    game = json.loads(max(home.glob("league/*/play-by-play/*.json")).read_text())
    (tmp_path / "game.json").write_text(json.dumps(game | {"id": game["id"] + 500}))
    paths = sorted(home.glob("fits/skill_rating/*.parquet"))
    previous_mtimes = [path.stat().st_mtime_ns for path in paths]
    run_cli(home, "import", tmp_path / "game.json")
    run_cli(home, "build")
    is_unchanged = [
        path.stat().st_mtime_ns == mtime for path, mtime in zip(paths, previous_mtimes, strict=True)
    ]
    assert is_unchanged == [True, True, False]
