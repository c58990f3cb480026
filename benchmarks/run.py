"""Time every command on small and large homes, beside the peers, and print one table."""

import json
import os
import platform
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import commands
import typer
from commands import Timings
from timing import BIN, ROOT, Timing, time_cli, time_command


class Size(StrEnum):
    demo = "demo"
    one = "one"
    seven = "seven"
    sixteen = "sixteen"


def time_demo(work_directory: Path) -> Timings:
    home = work_directory / "home"
    yield "`demo`", time_cli(home, "demo")
    yield from commands.time_built_home(home, max(home.glob("league/2*")))
    yield "`backfit`", time_cli(home, "backfit")


def time_real_seasons(work_directory: Path, archives: Sequence[Path], peer: Path) -> Timings:
    for archive in archives:
        shutil.unpack_archive(archive, work_directory / "files", filter="data")
    seasons, features, home = (
        sorted(work_directory.glob("files/*")),
        work_directory / "features",
        work_directory / "home",
    )
    yield "`import` of directories", (imported := time_cli(features, "import", *seasons))
    built = time_cli(features, "build", "--through", "features")
    yield "that and `build --through features`", imported + built
    yield (
        "nhl-bigquery's transform",
        time_command(work_directory, peer, ROOT / "benchmarks/peer_plays.py", *seasons),
    )
    shutil.rmtree(features)
    yield "`import` to every mart", time_cli(home, "import", *archives) + time_cli(home, "build")
    yield from commands.time_built_home(home, seasons[-1])
    if len(archives) > 1:
        season_option = ("--through-season", seasons[-2].name)
        yield "`starter`", time_cli(home, "starter", work_directory / "starter.csv", *season_option)
        results = work_directory / "fits.json"
        time_command(
            home, BIN / "python", ROOT / "benchmarks/fits.py", results, OPENBLAS_NUM_THREADS="1"
        )
        yield from ((job, Timing(s)) for job, s in json.loads(results.read_bytes()).items())


def time_simulated_seasons(work_directory: Path) -> Timings:
    """Sixteen full seasons, and 2,100 games to compare them with."""
    for name, seasons, games in (("2,100 games", 2, 1050), ("", 16, 1312)):
        league, home = work_directory / f"league-{seasons}", work_directory / f"home-{seasons}"
        simulated = time_cli(home, "simulate", league, "--seasons", seasons, "--games", games)
        built = time_cli(home, "import", league) + time_cli(home, "build")
        yield f"`import` to every mart{name and f', {name}'}", built
    yield "`simulate`", simulated
    yield from commands.time_built_home(home, max(league.glob("2*")))


def time_soccer(work_directory: Path, files: Sequence[Path]) -> Timings:
    home, forecast = work_directory / "soccer", ("--tournament", "FIFA World Cup", "--year", 2022)
    yield (
        "soccer: `import` and `build`",
        time_cli(home, "import", *files) + time_cli(home, "build"),
    )
    yield "`scorers forecast`", time_cli(home, "scorers", "forecast", *forecast)
    for command in ("backtest", "names"):
        yield f"`scorers {command}`", time_cli(home, "scorers", command)


def main(
    sizes: Annotated[list[Size] | None, typer.Argument(help="By default, all.")] = None,
    data: Annotated[Path, typer.Option(help="Has nhl/*.tar.xz and soccer/*.csv.")] = (
        ROOT.parent / "shared" / "data"
    ),
    peer: Annotated[Path, typer.Option(help="A Python that has nhl-bigquery.")] = (
        ROOT / ".venv" / "peer" / "bin" / "python"
    ),
) -> None:
    archives, sizes = sorted(data.resolve().glob("nhl/*.tar.xz")), sizes or list(Size)
    if not archives and {Size.one, Size.seven} & set(sizes):
        raise typer.BadParameter(f"{data} has no nhl/*.tar.xz. Choose demo or sixteen, or --data.")
    jobs = {
        Size.demo: time_demo,
        Size.one: lambda work_directory: time_real_seasons(work_directory, archives[-1:], peer),
        Size.seven: lambda work_directory: chain(
            time_real_seasons(work_directory, archives, peer),
            time_soccer(work_directory, sorted(data.resolve().glob("soccer/*.csv"))),
        ),
        Size.sixteen: time_simulated_seasons,
    }
    table: dict[str, dict[Size, Timing]] = defaultdict(dict)
    for size in sizes:
        with tempfile.TemporaryDirectory() as work_directory:
            for job, timing in jobs[size](Path(work_directory)):
                typer.echo(f"{size}: {job}: {timing}", err=True)
                table[job][size] = timing
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print(f"| job | {' | '.join(sizes)} |\n|---|{'--:|' * len(sizes)}")
    for job, timings in table.items():
        print(f"| {job} | {' | '.join(str(timings.get(size, '')) for size in sizes)} |")


if __name__ == "__main__":
    typer.run(main)
