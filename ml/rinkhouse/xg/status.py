"""What `status` reports about the serving release, each with the command that fixes it.

`status` imports this module, so it must not import pandas or XGBoost.
"""

import json
from collections.abc import Iterator
from typing import Any

import duckdb

from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import list_published_tables
from rinkhouse.warehouse.step import StatusItem
from rinkhouse.xg.registry.paths import get_release_path
from rinkhouse.xg.registry.switch_state import find_unpublished_switch

RESCORE_COMMAND = "rinkhouse promote --rescore"
REPLACE_COMMAND = "rinkhouse promote --recipe default"


def collect_status(home: Home, marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    """Yield the xG lines of `rinkhouse status`, from `marts` and the release files in `home`."""
    tables = list_published_tables(marts)
    if "fct_shot_xg" not in tables:
        return
    methods = marts.sql("""
        select coalesce(scoring_method, 'unscored'), count(*), max(xg_release)
        from fct_shot_xg group by all order by 2 desc
    """).fetchall()
    if not methods:
        return
    release = max((name for *_, name in methods if name), default=None)
    shot_counts = ", ".join(f"{count:,} {method}" for method, count, _ in methods)
    has_unscored = any(method == "unscored" for method, *_ in methods)
    yield StatusItem("xG", f"{release or 'no model'}: {shot_counts}", is_incomplete=has_unscored)
    yield from _list_advice(home, marts, release)
    if "mart_model_drift" in tables:
        yield from _check_drift(marts)


def _check_drift(marts: duckdb.DuckDBPyConnection) -> Iterator[StatusItem]:
    measures = marts.sql("""
        select season, measure, change_pct, has_drifted from mart_model_drift
        qualify season = max(season) over () order by abs(z_score) desc
    """).fetchall()
    if measures:
        drifted_measures = [
            f"{name} {change:+.0f}%" for _, name, change, drifted in measures if drifted
        ]
        summary = (
            ", ".join(drifted_measures) + ". See mart_model_drift." if drifted_measures else "none"
        )
        yield StatusItem("Drift", f"in {measures[0][0]}, against what the model learned: {summary}")


def _list_advice(
    home: Home, marts: duckdb.DuckDBPyConnection, published_release: str | None
) -> Iterator[StatusItem]:
    if switch := find_unpublished_switch(home, marts):
        command = "rollback" if switch.is_rollback else "promote"
        yield StatusItem(
            "Interrupted",
            f"{command} switched the ledger to {switch.release_name}, and {published_release} is "
            f"still published. Rerun that {command} command, or run `rinkhouse build`.",
            is_incomplete=True,
        )
    elif published_release and (path := get_release_path(home, published_release)).exists():
        yield from _describe_release(json.loads(path.read_bytes()))


def _describe_release(release: dict[str, Any]) -> Iterator[StatusItem]:
    name, command = release["name"], RESCORE_COMMAND
    stale_count = sum(release.get("stale_score_counts", {}).values())
    if leak_failure := release.get("leak_fault"):
        # On changed features, a user's own recipe may pass when it is refitted.
        if release["recipe"]["name"] == "default" or not stale_count:
            command = REPLACE_COMMAND
        yield StatusItem(
            "Leak",
            f"{name} {leak_failure}. Replacing it needs no accuracy margin. Run `{command}`.",
        )
    elif release["slots"] and not release.get("is_clock_gated"):
        yield StatusItem(
            "Leak",
            f"{name} has not had the clock test. `rinkhouse build` tests it. If it fails, run "
            f"`{REPLACE_COMMAND}`.",
        )
    if stale_count:
        yield StatusItem(
            "Stale xG",
            f"{stale_count:,} pinned scores have features that changed after they were scored. "
            f"To rescore them, run `{command}`.",
        )
    if seasons := release["unlearned"]:
        yield StatusItem(
            "History",
            f"older games have arrived since {', '.join(map(str, seasons))} was scored, so "
            f"a retrain would help. Run `{command}`.",
        )
