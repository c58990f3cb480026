"""`rinkhouse demo` and `rinkhouse simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from rinkhouse.core.console import print_message
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

app = typer.Typer()


@app.command("demo")
def build_demo() -> None:
    """Simulate a small league, build everything and print the output paths.

    Its home is $RINKHOUSE_HOME when that is set, and otherwise ./demo.

    \b
    Example:
      rinkhouse demo
    """
    from rinkhouse.cli.render.demo import print_demo_summary
    from rinkhouse.cli.render.import_summary import print_import_summary
    from rinkhouse.landing.importer import import_paths
    from rinkhouse.pipeline.build import run_build
    from rinkhouse.report.site import write_site
    from rinkhouse.simulate import write_league
    from rinkhouse.simulate.soccer import write_tournament

    home = Home.from_environment("demo")
    if home.is_simulated is False:
        raise RinkhouseError(
            f"{home.root} holds real games, and simulated ones never share their home. Nothing "
            "was changed. Unset RINKHOUSE_HOME, or set it to another directory."
        )
    league_directory = home.root / "league"
    with home.acquire_write_lock():
        print_message("Simulating three seasons of a hockey league, and a soccer cup.")
        # Double the player effects: at talent=1, 300 games are too few for a skill to pass its
        # gates.
        write_league(league_directory, seasons=3, games=100, seed=1, talent=2)
        write_tournament(home.root / "cup", seed=1)
        import_summary = import_paths(home, [league_directory, home.root / "cup"])
        print_import_summary(home, import_summary, f"Delete {home.root} and run the demo again.")
        run_build(home)
    print_demo_summary(home, write_site(home), league_directory)


@app.command("simulate")
def simulate_league(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="The directory to write to.")],
    seasons: Annotated[int, typer.Option(help="Seasons, from 1 to 50.")] = 3,
    games: Annotated[int, typer.Option(help="Games per season with playoffs, up to 2,000.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed writes the same bytes.")] = 1,
    talent: Annotated[
        float, typer.Option(help="Scales every player effect, from 0 (none) to 5.")
    ] = 1.0,
) -> None:
    """Write a simulated league in the NHL feed's format, with its true parameters.

    \b
    Example:
      rinkhouse simulate league --seasons 2 --games 400 --seed 7
      RINKHOUSE_HOME=trial rinkhouse import league
    """
    from rinkhouse.cli.render.demo import print_simulation_summary
    from rinkhouse.simulate import write_league

    write_league(directory, seasons, games, seed, talent)
    print_simulation_summary(directory, seasons * games)
