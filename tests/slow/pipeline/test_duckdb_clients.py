"""The published marts, read by DuckDB 1.1 and by R."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from rinkhouse.warehouse.build_state import BuildState
from rinkhouse.warehouse.marts_format import attach_database
from support.core.cookbook import COOKBOOK
from support.harness import query_scalar, run_cli
from support.pipeline.column_types import READABLE_VALUES

# Prints each table's row count and the number of values in each column, after decoding them all.
SUMMARY_SCRIPT = """
import duckdb, json, sys
marts = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps({
    name: marts.sql(f"select count(*), count(columns(*)::varchar) from {name}").fetchall()
    for (name,) in marts.sql("show tables").fetchall()
}))
"""


@pytest.fixture(scope="module")
def old_client(tmp_path_factory):
    """A directory with the oldest DuckDB 1.1 that has a wheel for this Python."""
    if sys.version_info >= (3, 14):
        pytest.skip("DuckDB 1.1 has no wheel for this Python")
    directory = tmp_path_factory.mktemp("duckdb_1_1")
    install = [Path(sys.executable).with_name("uv"), "pip", "install", "--python", sys.executable]
    options = ["--target", directory, "--resolution", "lowest", "--only-binary", ":all:"]
    subprocess.run([*install, *options, "duckdb>=1.1,<1.2"], check=True)
    return directory


def summarize_tables(path, client_directory=""):
    result = subprocess.run(
        [sys.executable, "-c", SUMMARY_SCRIPT, path],
        env=os.environ | {"PYTHONPATH": str(client_directory)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def rewrite_in_storage_version_2(home):
    """Leave the marts, and the warehouse's record of them, as release 0.1 did."""
    marts_path, temp_path = home / "marts.duckdb", home / "version_2.duckdb"
    with duckdb.connect(temp_path) as db:
        attach_database(db, marts_path, "marts")
        db.execute("copy from database marts to version_2")
    status = temp_path.replace(marts_path).stat()
    with duckdb.connect(home / "warehouse.duckdb") as db:
        db.execute(
            "update build_state.published_partition set marts_fingerprint = ?",
            [f"{status.st_size}:{status.st_mtime_ns}"],
        )


def test_duckdb_1_1_reads_every_column_of_every_table(demo_home, old_client):
    summary = summarize_tables(demo_home / "marts.duckdb", old_client)
    assert summary == summarize_tables(demo_home / "marts.duckdb")
    assert summary["dim_game"][0][0] == 300


def test_duckdb_1_1_reads_every_accepted_type(tmp_path, old_client):
    path = tmp_path / "types.duckdb"
    with duckdb.connect() as db:
        attach_database(db, path, "types")
        for index, expression in enumerate(READABLE_VALUES):
            db.execute(f"create table types.table_{index} as select {expression} as value")
    assert summarize_tables(path, old_client) == summarize_tables(path)


@pytest.mark.parametrize("options", [[], ["--through", "features"]], ids=["full", "partial"])
def test_a_build_with_nothing_new_rewrites_version_2_marts(home, old_client, options):
    marts_path = home / "marts.duckdb"
    expected = summarize_tables(marts_path)
    rewrite_in_storage_version_2(home)
    with pytest.raises(AssertionError, match="version number"):
        summarize_tables(marts_path, old_client)
    if options:
        # A stale table that the partial build does not select can come only from the old file.
        with duckdb.connect(home / "warehouse.duckdb") as db:
            state = BuildState.load(db)
            state.current.remove("model.rinkhouse.mart_player_value")
            state.save(db)

    assert "Published" in run_cli(home, "build", *options).stderr

    assert summarize_tables(marts_path, old_client) == expected
    assert "Nothing new" in run_cli(home, "build", *options).stderr


def test_duckdb_1_1_reads_marts_after_partitions_are_replaced(home, old_client):
    run_cli(home, "build")
    expected = summarize_tables(home / "marts.duckdb")
    with duckdb.connect(home / "warehouse.duckdb") as db:
        db.execute(
            "update build_state.published_partition set version = 0 where partition_id % 7 = 0"
        )
        state = BuildState.load(db)
        state.published.clear()
        state.save(db)
    assert "Published" in run_cli(home, "build").stderr
    assert summarize_tables(home / "marts.duckdb", old_client) == expected


@pytest.fixture(scope="module")
def rscript(build_once):
    """The path of an Rscript that has the duckdb package: the PATH's, or else conda-forge's."""
    installed = shutil.which("Rscript")
    if installed and subprocess.run([installed, "-e", "library(duckdb)"]).returncode == 0:
        return installed
    if not shutil.which("micromamba"):
        pytest.skip("needs R with the duckdb package, or micromamba to install it")

    def install_r(directory):
        options = ["-y", "-p", directory / "env", "-c", "conda-forge"]
        subprocess.run(["micromamba", "create", *options, "r-duckdb"], check=True)

    return build_once("r_duckdb", install_r) / "env/bin/Rscript"


def test_the_cookbooks_r_example_runs(demo_home, rscript, tmp_path):
    (tmp_path / "data").symlink_to(demo_home)
    code = re.search(r"```r\n(.*?)```", COOKBOOK, flags=re.DOTALL)[1]
    (tmp_path / "example.R").write_text(f"{code}cat(nrow(teams), sum(teams$gf))\n")
    output = subprocess.check_output([rscript, "example.R"], cwd=tmp_path, text=True)
    sql = "select concat_ws(' ', count(*), sum(gf)) from mart_team_season where strength = '5v5'"
    assert output == query_scalar(demo_home, sql)
