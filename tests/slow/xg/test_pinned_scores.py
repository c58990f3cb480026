"""Pinned scores survive a rebuilt warehouse and the import of older seasons."""

import shutil

import pandas as pd
import pytest

from support.harness import query_frame, run_cli
from support.xg.scores import PINNED, SCORES, build_xg


@pytest.mark.parametrize("flags", [[], ["--full-refresh"]], ids=["deleted", "full-refresh"])
def test_a_rebuilt_warehouse_publishes_the_same_xg(home, demo_home, flags):
    if not flags:
        for name in ("warehouse.duckdb", "marts.duckdb"):
            (home / name).unlink()
        shutil.rmtree(home / ".cache")
    after = build_xg(home, *flags)
    pd.testing.assert_frame_equal(after, query_frame(demo_home, SCORES), check_exact=True)


def test_older_seasons_keep_pinned_scores_and_status_suggests_a_retrain(demo_home, tmp_path):
    home, (first, *later) = tmp_path / "home", sorted((demo_home / "league").glob("20*"))
    run_cli(home, "import", *later)
    build_xg(home)
    before = query_frame(home, PINNED)
    assert "retrain" not in run_cli(home, "status").stdout
    run_cli(home, "import", first)
    after = build_xg(home)
    assert set(after.loc[after["season"] > int(first.name), "scoring_method"]) == {"walk_forward"}
    actual = after[after["game_id"].isin(before["game_id"])].reset_index(drop=True)
    pd.testing.assert_frame_equal(actual, before, check_exact=True)
    assert "a retrain would help. Run `rinkhouse promote --rescore`" in (
        run_cli(home, "status").stdout
    )
    run_cli(home, "promote", "--rescore")
    assert "retrain" not in run_cli(home, "status").stdout
