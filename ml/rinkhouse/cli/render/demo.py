"""Terminal output of `rinkhouse demo` and `rinkhouse simulate`."""

import shlex
from pathlib import Path

from rinkhouse.core.home import Home
from rinkhouse.simulate.soccer import CUP_YEARS, TOURNAMENT


def print_demo_summary(home: Home, site_path: Path, league_directory: Path) -> None:
    """Print the paths of the demo's outputs, and example commands for `home`."""
    print("The demo is built. Its teams, players and games are all simulated.\n")
    print(f"  report  {site_path}")
    print(f"  tables  {home.marts_path}")
    print(f"  truth   {league_directory / 'truth.json'}")
    print(f"\nTry:\n  export RINKHOUSE_HOME={shlex.quote(str(home.root))}")
    print("  rinkhouse status")
    print("  rinkhouse sql \"from mart_team_season where strength = '5v5'\"")
    print(f'  rinkhouse scorers forecast --tournament "{TOURNAMENT}" --year {CUP_YEARS[-1]}')


def print_simulation_summary(directory: Path, game_count: int) -> None:
    print(f"Wrote {game_count:,} simulated games to {directory}, and their truth.json.")
