"""The `rinkhouse scorers` commands."""

from enum import StrEnum
from typing import Annotated

import typer

from rinkhouse.core.home import Home

app = typer.Typer(
    no_args_is_help=True,
    help="Soccer: who will score at a tournament. Load its CSV or .xlsx files with `import`.",
)


class StartProbabilitySource(StrEnum):
    timeline = "timeline"
    predicted_xi = "predicted_xi"
    caps = "caps"


CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
PerMatchOption = Annotated[
    bool, typer.Option("--per-match", help="Use one row per match, instead of per tournament.")
]


@app.command("forecast")
def show_forecast(
    tournament: Annotated[str, typer.Option(help="The tournament's name in the squads file.")],
    year: Annotated[int, typer.Option(help="The tournament's year in the squads file.")],
    start_prob_source: Annotated[
        StartProbabilitySource,
        typer.Option(help="The preferred source of start probabilities."),
    ] = StartProbabilitySource.timeline,
    per_match: PerMatchOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Print each squad player's probability of scoring, from data before the first day.

    \b
    Examples:
      rinkhouse import results.csv goalscorers.csv squads.csv
      rinkhouse scorers forecast --tournament "FIFA World Cup" --year 2022
      rinkhouse scorers forecast --tournament "UEFA Euro" --year 2028 --per-match --csv
    """
    from rinkhouse.cli.render import soccer
    from rinkhouse.pipeline.soccer import refresh_and_open_marts

    with refresh_and_open_marts(Home.from_environment()) as marts:
        soccer.print_forecast(marts, tournament, year, start_prob_source.value, per_match, as_csv)


@app.command("backtest")
def show_backtest(
    per_match: PerMatchOption = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Replay finished tournaments from the day before each began, and compare the sources.

    \b
    Examples:
      rinkhouse scorers backtest
      rinkhouse scorers backtest --per-match --json
    """
    from rinkhouse.cli.render import soccer
    from rinkhouse.pipeline.soccer import refresh_and_open_marts

    with refresh_and_open_marts(Home.from_environment()) as marts:
        soccer.print_backtest(marts, "match" if per_match else "tournament", as_json)


@app.command("names")
def list_name_problems(
    include_all: Annotated[
        bool, typer.Option("--all", help="Include past players with no candidate in the squad.")
    ] = False,
    as_csv: CsvOption = False,
) -> None:
    """List names that are unmatched, ambiguous or assumed, and rows that were left out.

    Resolve a name by importing a CSV with the columns alias, name and team. Leave team empty
    for a team's alias, and name empty for an alias that matches no squad player.

    \b
    Example:
      rinkhouse scorers names
    """
    from rinkhouse.cli.render import soccer
    from rinkhouse.pipeline.soccer import refresh_and_open_marts

    with refresh_and_open_marts(Home.from_environment()) as marts:
        soccer.print_name_problems(marts, include_all, as_csv)
