"""Commands that evaluate and compare xG recipes."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from rinkhouse.cli.xg import OptionalRecipeName, RecipeName
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

if TYPE_CHECKING:
    import pandas as pd

    from rinkhouse.warehouse.session import BuildSession
    from rinkhouse.xg.recipe_schema import Recipe

app = typer.Typer()


class ValidationMethod(StrEnum):
    walk_forward = "walk-forward"
    season_cv = "season-cv"


Seasons = Annotated[
    list[int] | None, typer.Option("--season", help="A season to evaluate. May be repeated.")
]
MethodOption = Annotated[
    ValidationMethod, typer.Option(help="season-cv also trains on later seasons.")
]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, with every interval.")]


def _run_trial(
    session: "BuildSession", recipe: "Recipe", seasons: list[int], method: ValidationMethod
) -> "pd.DataFrame":
    from rinkhouse.xg.experiments import trials
    from rinkhouse.xg.registry import mlflow_tracking

    run_method = (
        trials.run_season_cv if method == ValidationMethod.season_cv else trials.run_walk_forward
    )
    trial = run_method(session, recipe, seasons)
    shots = trial.shots
    mlflow_tracking.log_run(trial.trainer, trial.model, shots, method)
    return shots


def _print_metrics(session: "BuildSession", table: "pd.DataFrame", csv: bool) -> None:
    from rinkhouse.cli.render.xg import print_metrics_table
    from rinkhouse.warehouse.export import write_csv

    if csv:
        write_csv(session.connection.from_df(table), sys.stdout)
    else:
        print_metrics_table(table)


@app.command()
def evaluate(
    name: OptionalRecipeName = None,
    season: Seasons = None,
    method: MethodOption = ValidationMethod.walk_forward,
    csv: Csv = False,
) -> None:
    """Evaluate the served xG, or a recipe, by season and strength. ± is half a 95% interval.

    \b
    Examples:
      rinkhouse evaluate
      rinkhouse evaluate --recipe baseline --season 20232024
    """
    from rinkhouse.xg import evaluation, recipe
    from rinkhouse.xg.experiments import trials

    home = Home.from_environment()
    is_serving = name is None and method == ValidationMethod.walk_forward
    selected = None if is_serving else recipe.load_recipe(home, name or "default")
    with trials.open_feature_session(home) as session:
        seasons = trials.select_evaluation_seasons(session, season)
        if selected is None:
            shots = evaluation.load_evaluation_shots(
                session.connection, trials.refresh_and_read_scores(session, seasons)
            )
        else:
            shots = _run_trial(session, selected, seasons, method)
        _print_metrics(session, evaluation.build_metrics_table(shots), csv)


@app.command()
def compare(
    recipes: Annotated[
        list[str] | None, typer.Argument(help="By default, all without on_request.")
    ] = None,
    extra_recipes: Annotated[
        list[str] | None, typer.Option("--recipe", help="An additional recipe.")
    ] = None,
    season: Seasons = None,
    method: MethodOption = ValidationMethod.walk_forward,
    by_strength: Annotated[
        bool, typer.Option("--by-strength", help="One row per strength.")
    ] = False,
    csv: Csv = False,
) -> None:
    """Compare recipes on the same shots. `lift` is the reduction in log loss from the first.

    One recipe alone is compared with `default`. One marked `on_request` runs only when named.

    \b
    Examples:
      rinkhouse compare default by-situation --by-strength
      rinkhouse compare --season 20232024
    """
    from rinkhouse.xg import recipe
    from rinkhouse.xg.experiments import trials

    home = Home.from_environment()
    names = [*(recipes or ()), *(extra_recipes or ())]
    if len(names) < 2:
        default_names = (
            recipe_name
            for recipe_name in recipe.list_recipes(home)
            if not recipe.load_recipe(home, recipe_name).on_request
        )
        names = ["default", *(names or default_names)]
    selected = {name: recipe.load_recipe(home, name) for name in names}
    with trials.open_feature_session(home, *selected.values()) as session:
        seasons = trials.select_evaluation_seasons(session, season)
        table = trials.compare_trials(
            {
                name: _run_trial(session, candidate, seasons, method)
                for name, candidate in selected.items()
            }
        )
        table = table if by_strength or csv else table[table["strength"] == "all"]
        _print_metrics(session, table.sort_values("season", kind="stable"), csv)


@app.command()
def sweep(
    name: RecipeName = "default",
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=A,B", help="A field or parameter, and its values."),
    ] = None,
    season: Seasons = None,
    csv: Csv = False,
) -> None:
    """Try a recipe at every combination of some settings; by default, window and depth.

    It evaluates the second-to-last season, so that the last remains a test set.

    \b
    Example:
      rinkhouse sweep --set window=2,3,4 --set eta=0.05,0.1
    """
    import yaml

    from rinkhouse.xg import recipe
    from rinkhouse.xg.experiments import trials
    from rinkhouse.xg.registry import mlflow_tracking

    grid = {}
    for setting in settings or ["window=1,2,3", "max_depth=4,6"]:
        key, _, values = setting.partition("=")
        if key.strip() in grid:
            raise RinkhouseError(f"--set names {key.strip()} twice. List its values in one --set.")
        try:
            grid[key.strip()] = yaml.safe_load(f"[{values}]")
        except yaml.YAMLError:
            values = ""
        if not values.strip():
            raise RinkhouseError(f"Write --set {setting} as NAME=A,B, such as max_depth=4,6.")
    home = Home.from_environment()
    variations = list(trials.expand_grid(recipe.load_recipe(home, name), grid))
    with trials.open_feature_session(home, *variations) as session:
        seasons = trials.select_evaluation_seasons(session, season)
        results = {}
        for variation in variations:
            trial = trials.run_walk_forward(
                session, variation, season or seasons[-2:][:1], keep=False
            )
            results[variation.description] = shots = trial.shots
            mlflow_tracking.log_run(trial.trainer, trial.model, shots, "sweep")
        table = trials.compare_trials(results).query("strength == 'all'")
        _print_metrics(session, table.sort_values(["season", "log_loss"]), csv)
