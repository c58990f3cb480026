"""The commands `game` and `evaluate-winprob`."""

import sys
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rinkhouse.core.console import print_message, print_table
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

app = typer.Typer()


class WinProbabilityModel(StrEnum):
    default = "default"
    paper = "paper"
    paper_replacement = "paper-replacement"
    score_clock = "score-clock"


@app.command()
def game(
    game_id: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="The NHL's id, such as 2023020417.")
    ] = None,
    team: Annotated[
        str | None, typer.Option(help="A team's abbreviation or name, such as EDM or Oilers.")
    ] = None,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The game's local date.")
    ] = None,
    model: Annotated[
        WinProbabilityModel, typer.Option(help="The win probability model to chart.")
    ] = WinProbabilityModel.default,
) -> None:
    """Summarize a game: score, xG, win probability, its largest changes and goalie decisions.

    --team alone selects that team's latest game. An unplayed game shows its forecast.

    \b
    Examples:
      rinkhouse game 2023020417
      rinkhouse game --team EDM --date 2024-06-24
      rinkhouse game --team oilers --model paper
    """
    from rinkhouse.cli.render.game_lookup import find_game, require_win_probability
    from rinkhouse.cli.render.game_summary import print_game_summary
    from rinkhouse.warehouse.connections import open_marts

    if game_id is None and not team and not date:
        raise RinkhouseError("No game specified. Pass a game id, or --team, --date or both.")
    with open_marts(Home.from_environment()) as marts:
        require_win_probability(marts)
        print_game_summary(
            marts, find_game(marts, game_id, team, date.date() if date else None), model
        )


@app.command()
def evaluate_winprob(
    season: Annotated[
        list[int] | None,
        typer.Option(help="A season to evaluate; the latest by default. Repeatable."),
    ] = None,
    playoffs: Annotated[bool, typer.Option("--playoffs", help="Evaluate playoff games.")] = False,
    plots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write ROC and calibration plots to DIR.")
    ] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Evaluate each win probability model by period, at every whole minute.

    lift is the reduction in log loss from the score-clock model, with a 95% interval over games.

    \b
    Example:
      rinkhouse evaluate-winprob --season 20232024 --plots plots
    """
    from rinkhouse.cli.render.game_lookup import require_win_probability
    from rinkhouse.warehouse.connections import open_marts
    from rinkhouse.warehouse.export import write_csv
    from rinkhouse.winprob import evaluation

    with open_marts(Home.from_environment()) as marts:
        require_win_probability(marts)
        minutes = evaluation.read_minutes(marts, season or [], "playoff" if playoffs else "regular")
        print_message(evaluation.describe_sample(minutes))
        metrics = evaluation.compute_metrics(minutes)
        if csv:
            write_csv(marts.from_df(metrics), sys.stdout)
        else:
            print_table(list(metrics), metrics.itertuples(index=False))
    if plots:
        from rinkhouse.cli.render.winprob_plots import write_plots

        for path in write_plots(minutes, plots):
            print_message(f"Wrote {path}")
