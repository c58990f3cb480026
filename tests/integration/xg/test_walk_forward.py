"""A home that grows from one game to the demo's three seasons."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from rinkhouse.stats import metrics
from support.harness import copy_project, query_frame, query_scalar, run_cli
from support.xg.scores import PINNED, SCORES, build_xg

pytestmark = pytest.mark.xdist_group("walk")


def list_game_files(demo_home):
    return sorted((demo_home / "league").glob("*/play-by-play/*.json"))


def import_games(home, files):
    run_cli(home, "import", *files, *(f.parents[1] / "shiftcharts" / f.name for f in files))


@pytest.fixture(scope="module")
def growing_home(demo_home, tmp_path_factory):
    """The scores after 1 game, the scores after 240 games, and the home with 240 games."""
    home, files = tmp_path_factory.mktemp("growing") / "home", list_game_files(demo_home)
    run_cli(home, "import", *(demo_home / "league").glob("*/roster"))
    import_games(home, files[:1])
    single_game = build_xg(home)
    import_games(home, files[1:240])
    return single_game, build_xg(home), home


def test_every_unblocked_attempt_has_a_score_and_a_scoring_method(demo_home):
    seasons = query_frame(
        demo_home,
        """
        select shots.season, list(distinct scoring_method) as methods,
            bool_and(coalesce(xg > 0 and xg < 1 and xg_flurry <= xg, false)) as is_scored,
            bool_and(trained_through < shots.game_date) as is_from_past
        from fct_shot as shots left join fct_shot_xg using (game_id, event_id)
        where not is_blocked group by all order by all
        """,
    )
    assert seasons["methods"].map(list).tolist() == [["cross_fitted"], *[["walk_forward"]] * 2]
    assert seasons["is_scored"].all()
    assert seasons["is_from_past"].tolist() == [False, True, True]


def test_xg_recovers_the_simulated_goal_probability(demo_home):
    truth = json.loads((demo_home / "league/truth.json").read_text())["truth"]["shots"]
    shots = query_frame(
        demo_home,
        "select game_id, event_id, xg, is_goal from fct_shot_xg join fct_shot "
        "using (game_id, event_id) where scoring_method = 'walk_forward'",
    ).merge(pd.DataFrame(truth))
    oracle_loss, model_loss, constant_loss = (
        metrics.compute_log_loss(shots["is_goal"], probability)
        for probability in (
            shots["blind_probability"],
            shots["xg"],
            np.full(len(shots), shots["is_goal"].mean()),
        )
    )
    assert oracle_loss < model_loss < oracle_loss + 0.25 * (constant_loss - oracle_loss)
    assert shots["xg"].sum() == pytest.approx(shots["probability"].sum(), rel=0.08)


def test_starter_scores_a_single_game_until_more_are_imported(growing_home):
    single_game, many_games, _ = growing_home
    assert set(single_game["scoring_method"]) == {"starter"}
    assert 2 < single_game["xg"].sum() < 12
    assert set(many_games.merge(single_game[["game_id"]])["scoring_method"]) == {"cross_fitted"}


def test_walk_forward_scores_do_not_depend_on_later_games(growing_home, demo_home):
    _, early, _ = growing_home
    early = early[early["scoring_method"] == "walk_forward"]
    joined = early.merge(query_frame(demo_home, SCORES), on=["game_id", "event_id"])
    assert len(joined) == len(early) > 10_000
    assert (joined["model_version_x"] == joined["model_version_y"]).all()
    np.testing.assert_allclose(joined["xg_x"], joined["xg_y"], atol=1e-6)


def test_pinned_scores_survive_new_games_a_revision_and_an_edited_feature(
    growing_home, demo_home, tmp_path
):
    home = shutil.copytree(growing_home[2], tmp_path / "home")
    before, files = query_frame(home, PINNED), list_game_files(demo_home)
    game = json.loads(files[210].read_text())
    unlocated, unseen_type = [
        play for play in game["plays"] if play["typeDescKey"] == "shot-on-goal"
    ][:2]
    del unlocated["details"]["xCoord"], unlocated["details"]["yCoord"]
    unseen_type["details"]["shotType"] = "lacrosse"
    (tmp_path / "revised.json").write_text(json.dumps(game))
    run_cli(home, "import", tmp_path / "revised.json")
    import_games(home, files[240:250])
    project = copy_project(tmp_path / "project")
    (project / "models/intermediate/shot/_unit_tests.yml").unlink()
    geometry = project / "macros/shot/geometry.sql"
    geometry.write_text(geometry.read_text().replace("sqrt(", "0.3048 * sqrt("))

    after = build_xg(home, DBT_PROJECT_DIR=project)

    max_error_sql = (
        "select max(abs(shot_distance - 0.3048 * sqrt((89 - x) ** 2 + y ** 2))) from fct_shot"
    )
    assert query_scalar(home, max_error_sql) < 1e-9
    expected = before[before["game_id"] != game["id"]].reset_index(drop=True)
    actual = after[after["game_id"].isin(expected["game_id"])].reset_index(drop=True)
    pd.testing.assert_frame_equal(actual, expected, check_exact=True)
    revised = after[after["game_id"] == game["id"]].set_index("event_id")["xg"]
    assert 0.04 < revised[unlocated["eventId"]] < 0.1
    assert 0 < revised[unseen_type["eventId"]] < 1
    # A model trained on feet would overpredict every shot that is measured in metres.
    new = after[after["game_id"] > before["game_id"].max()]
    assert not set(new["model_version"]) & set(before["model_version"])
    assert 0.05 < new["xg"].mean() < 0.09
