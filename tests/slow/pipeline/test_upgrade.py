"""A home stored by each released commit opens, whole, with the current code."""

import os
import re
import subprocess
import sys
import tarfile

import duckdb
import pandas as pd
import pytest

from support.harness import ROOT, query_frame, query_scalar, run_cli

RELEASED_COMMITS = ["e81507f"]

PINNED_QUERY = """
    select game_id, event_id, xg, xg_release, model_version, scored_at from fct_shot_xg
    where scoring_method = 'walk_forward' order by all
"""


@pytest.fixture(scope="module", params=RELEASED_COMMITS)
def released_source(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("released")
    archive = directory / "source.tar"
    subprocess.run(["git", "archive", "--output", archive, request.param], cwd=ROOT, check=True)
    with tarfile.open(archive) as tar:
        tar.extractall(directory, filter="data")
    return directory


def run_released_cli(source, home, *arguments):
    result = subprocess.run(
        [sys.executable, "-m", "rinkhouse", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(source / "ml"), "RINKHOUSE_HOME": str(home)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


def test_a_released_home_keeps_its_scores_ledger_and_queries(released_source, tmp_path):
    home = tmp_path / "home"
    run_released_cli(released_source, home, "demo")
    game_id, event_id = query_frame(home, PINNED_QUERY)[["game_id", "event_id"]].iloc[-1]
    corrections = tmp_path / "corrections.csv"
    corrections.write_text(
        f"game_id,event_id,field,value,reason\n{game_id},{event_id},y,41,video\n"
    )
    run_released_cli(released_source, home, "import", corrections)
    run_released_cli(released_source, home, "build")
    first_scores = query_frame(home, PINNED_QUERY)
    run_released_cli(released_source, home, "promote", "--recipe", "distance", "--overrule", "test")
    promoted_scores = query_frame(home, PINNED_QUERY)
    ledger = query_frame(home, "from mart_promotion order by entry")
    assert ledger["verdict"].tolist() == ["first", "overruled"]

    run_cli(home, "build")

    pd.testing.assert_frame_equal(query_frame(home, PINNED_QUERY), promoted_scores)
    upgraded_ledger = query_frame(home, "from mart_promotion order by entry")
    pd.testing.assert_frame_equal(upgraded_ledger[ledger.columns], ledger)
    corrected = f"select abs(y) from mart_shot where (game_id, event_id) = ({game_id}, {event_id})"
    assert query_scalar(home, corrected) == 41
    cookbook = (released_source / "docs/cookbook.md").read_text("utf-8")
    queries = re.findall(r"```sql\n(.*?)```", cookbook, flags=re.DOTALL)
    assert len(queries) > 20
    with duckdb.connect(home / "marts.duckdb", read_only=True) as marts:
        for sql in queries:
            marts.sql(sql).fetchall()

    run_cli(home, "rollback")

    pd.testing.assert_frame_equal(query_frame(home, PINNED_QUERY), first_scores)
