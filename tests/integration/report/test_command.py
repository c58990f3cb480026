"""`rinkhouse report` replaces the site atomically, and defines every number that it displays."""

import html
import json
import re
from pathlib import Path
from unittest import mock

import duckdb
import pytest
from filelock import FileLock

from rinkhouse.core.home import Home
from rinkhouse.report.datasets import read_queries
from rinkhouse.report.pages import PAGES
from support.harness import run_cli


def read_site_files(home):
    site = home / "report"
    return {file.relative_to(site): file.read_bytes() for file in site.rglob("*.*")}


@pytest.fixture
def small_home(make_patched_home):
    """A home with its largest marts emptied, so that the report is written quickly."""
    return make_patched_home("truncate mart_shot; truncate mart_skater_game; truncate mart_wowy")


def test_report_is_deterministic_and_runs_during_build(small_home):
    before = read_site_files(small_home)
    (small_home / "report" / "stale.html").touch()
    with FileLock(small_home / ".lock"):
        result = run_cli(small_home, "report")
    assert result.stdout == f"{small_home / 'report' / 'index.html'}\n"
    assert read_site_files(small_home) == before


def test_schema_mismatch_leaves_site_unchanged(small_home):
    before = read_site_files(small_home)
    with duckdb.connect(small_home / "marts.duckdb") as marts:
        marts.execute("alter table mart_data_quality drop detail")
    result = run_cli(small_home, "report", check=False)
    assert result.returncode == 1 and "rinkhouse build" in result.stderr
    assert read_site_files(small_home) == before
    assert not list(small_home.glob(".report*"))


def test_interrupt_between_renames_restores_old_site(small_home):
    before, rename = read_site_files(small_home), Path.rename

    def raise_on_final_rename(path, target):
        if path.name == "new":
            raise KeyboardInterrupt
        return rename(path, target)

    with mock.patch.object(Path, "rename", raise_on_final_rename):
        assert run_cli(small_home, "report", check=False).returncode != 0
    assert read_site_files(small_home) == before


def test_concurrent_report_is_rejected(make_patched_home):
    home = make_patched_home("select 1", write_report=False)
    with FileLock(Home(home).cache_directory / "report.lock"):
        assert "Another process" in run_cli(home, "report", check=False).stderr


def test_unrelated_directory_is_not_replaced(make_patched_home):
    home = make_patched_home("select 1", write_report=False)
    (home / "report").mkdir()
    (home / "report" / "thesis.txt").write_text("mine")
    assert "Move it" in run_cli(home, "report", check=False).stderr
    assert read_site_files(home) == {Path("thesis.txt"): b"mine"}


def test_unbuilt_home_gets_build_hint(tmp_path):
    result = run_cli(tmp_path / "home", "report", check=False)
    assert result.returncode == 1 and "rinkhouse build" in result.stderr
    assert not (tmp_path / "home").exists()


def iterate_columns(spec):
    if isinstance(spec, dict) and "key" in spec:
        yield spec
    elif isinstance(spec, dict | list):
        for child in spec.values() if isinstance(spec, dict) else spec:
            yield from iterate_columns(child)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_displayed_columns_are_queried_and_numbers_have_help(demo_home, page):
    text = (demo_home / "report" / f"{page.name}.html").read_text()
    specs = [json.loads(spec) for spec in re.findall(r"data-(?:draw|when)='([^']*)'", text)]
    queries = read_queries(page.name)
    assert {spec["from"] for spec in specs} == queries.keys() - {"choices"}
    with duckdb.connect(demo_home / "marts.duckdb", read_only=True) as marts:
        selected = {name: set(marts.sql(query.sql).columns) for name, query in queries.items()}
    for spec in specs:
        displayed_columns = list(iterate_columns(spec))
        keys = {column["key"] for column in displayed_columns} | spec.get("where", {}).keys()
        assert keys <= selected[spec["from"]] - set(page.filters), spec["from"]
        if spec.get("widget") in ("table", "facts"):
            for column in (
                column for column in displayed_columns if column["format"][-1].isdigit()
            ):
                assert column["help"], column["key"]
                assert f"<dt>{column['label']}</dt>" in html.unescape(text)
