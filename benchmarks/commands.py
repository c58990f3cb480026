"""Timing the commands that run on a built home."""

import json
import re
import shutil
import time
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import duckdb
from timing import BIN, ROOT, Timing, time_cli, time_command

NIGHT_GAME_COUNT = 15
Timings = Iterator[tuple[str, Timing]]


def time_built_home(home: Path, season: Path) -> Timings:
    """`season` is the directory of the home's last season."""
    plays = sorted(season.glob("play-by-play/????02*.json"))
    for command in (
        ("--help",),
        ("status",),
        ("sql", "select count(*) from dim_game"),
        ("players",),
        ("game", plays[-1].stem),
        ("build",),
        ("report",),
        ("export",),
        ("evaluate",),
        ("evaluate-winprob",),
    ):
        yield f"`{command[0]}`", time_cli(home, *command)
    shutil.rmtree(home / "export")
    yield (
        "the slowest cookbook query",
        max(_time_cookbook_queries(home), key=lambda timing: timing.seconds),
    )
    night = _write_next_night(plays[-NIGHT_GAME_COUNT:], home.with_name(f"{home.name}-night"))
    yield f"{NIGHT_GAME_COUNT} new games", time_cli(home, "import", night) + time_cli(home, "build")
    yield "`dbt build`", time_command(home, BIN / "dbt", "build")
    yield "`publish` after it", time_cli(home, "publish")
    yield from _time_model_commands(home)


def _time_model_commands(home: Path) -> Timings:
    """Later commands reuse the fits of earlier ones, as they would for a user."""
    for command in (
        "gate",
        "score",
        "train --recipe one-booster",
        "compare default one-booster",
        "sweep --recipe distance --set window=1,2",
        # It reads no clock, so it passes the clock test in any home.
        "promote --recipe distance --overrule benchmark",
        "rollback",
    ):
        yield f"`{command.split()[0]}`", time_cli(home, *command.split())


def _time_cookbook_queries(home: Path) -> Iterator[Timing]:
    """Run each query once on a new connection, so that DuckDB's cache is empty."""
    text = (ROOT / "docs" / "cookbook.md").read_text("utf-8")
    for sql in re.findall(r"```sql\n(.*?)```", text, flags=re.DOTALL):
        with duckdb.connect(home / "marts.duckdb", read_only=True) as marts:
            start_time = time.perf_counter()
            marts.sql(sql).fetchall()
            yield Timing(time.perf_counter() - start_time)


def _write_next_night(plays: list[Path], directory: Path) -> Path:
    """Copy the games under new ids, dated at the season's end, when its tables are largest."""
    directory.mkdir()
    for path in plays:
        game, new_id = json.loads(path.read_bytes()), str(int(path.stem) + 3000)
        day = date(game["season"] % 10_000, 7, 1)
        (directory / path.name).write_text(
            json.dumps(game | {"id": int(new_id), "gameDate": str(day)})
        )
        chart = path.parents[1] / "shiftcharts" / path.name
        (directory / f"shifts-{path.name}").write_text(chart.read_text().replace(path.stem, new_id))
    return directory
