"""Promotion decisions, through the command line."""

import pytest

from support.harness import query_frame, query_scalar, run_cli
from support.xg.unfitted_home import CLOCK_DEPENDENT_RECIPE, copy_without_fits


def test_a_more_accurate_recipe_is_promoted_without_overrule(demo_home, tmp_path):
    home = copy_without_fits(demo_home, tmp_path / "home", "extends: distance\n")
    assert "starter is promoted" in run_cli(home, "promote", "--recipe", "starter").stdout
    entry = query_frame(home, "from mart_promotion order by entry").iloc[-1]
    assert (entry["verdict"], entry["serving"]) == ("promoted", "starter-2")
    assert entry[["reasons", "overrule", "waiver"]].isna().all()
    assert entry["lift_low"] > 0
    assert query_scalar(home, "select distinct xg_release from fct_shot_xg") == "starter-2"


def test_promote_replaces_a_recipe_that_the_gate_rejects(demo_home, tmp_path):
    home = copy_without_fits(demo_home, tmp_path / "home", CLOCK_DEPENDENT_RECIPE)
    run_cli(home, "promote", "--recipe", "distance")
    waiver = query_scalar(home, "select waiver from mart_promotion")
    assert waiver == "the serving recipe fails a leak gate"
    run_cli(home, "status", "--check")


@pytest.mark.parametrize(
    ("recipe", "reason"),
    [
        ("as-recorded", "sees the scorer's exact clock"),
        ("on-ice", "sees who is on the ice"),
        ("all-attempts", "counts blocked attempts"),
    ],
)
def test_a_comparison_recipe_cannot_be_promoted_under_any_name(home, recipe, reason):
    (home / "renamed.yml").write_text(f"extends: {recipe}\n")
    args = ("promote", "--recipe", home / "renamed.yml", "--overrule", "please")
    result = run_cli(home, *args, check=False)
    assert result.returncode == 1
    assert reason in result.stderr
    entry = query_frame(home, "from mart_promotion order by entry").iloc[-1]
    assert (entry["verdict"], entry["serving"]) == ("refused", "default-1")
