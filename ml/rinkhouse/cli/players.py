"""`rinkhouse players` and `rinkhouse backfit`."""

from typing import Annotated

import typer

from rinkhouse.cli.experiment import Seasons
from rinkhouse.cli.render.players import print_backfit_ablation, print_war_leaders
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

app = typer.Typer()


@app.command()
def players(
    name: Annotated[str, typer.Argument(help="List only names that contain this text.")] = "",
    season: Annotated[int | None, typer.Option(help="The season. Default: the latest.")] = None,
    top: Annotated[int, typer.Option(min=1, max=100_000, help="Maximum number of rows.")] = 20,
) -> None:
    """List a season's players by WAR, with each component in goals above average.

    \b
    Examples:
      rinkhouse players
      rinkhouse players mcdavid --season 20232024
    """
    from rinkhouse.warehouse.connections import list_published_tables, open_marts

    with open_marts(Home.from_environment()) as marts:
        is_built = "mart_player_value" in list_published_tables(marts)
        query = "select distinct season from mart_player_value order by season"
        rated_seasons = [row[0] for row in marts.sql(query).fetchall()] if is_built else []
        if not rated_seasons:
            raise RinkhouseError(
                "No regular season is rated yet. Import games and run `rinkhouse build`."
            )
        season = rated_seasons[-1] if season is None else season
        if season not in rated_seasons:
            choices = ", ".join(map(str, rated_seasons))
            raise RinkhouseError(f"Season {season} is not rated. Choose from {choices}.")
        print_war_leaders(marts, season, name, top)


@app.command()
def backfit(
    name: Annotated[
        str, typer.Option("--recipe", help="The talent-blind base recipe.")
    ] = "one-booster",
    season: Seasons = None,
) -> None:
    """Compare the joint fit of xG and player effects with talent-blind xG, by ablation.

    Evaluates the latest season by default, and takes minutes per season. Publishes nothing.

    \b
    Example:
      rinkhouse backfit --season 20222023
    """
    from rinkhouse.xg import recipe
    from rinkhouse.xg.experiments import backfit_ablation, trials

    home = Home.from_environment()
    base_recipe = recipe.load_recipe(home, name)
    with trials.open_feature_session(home) as session:
        requested_seasons = season or trials.list_seasons(session)[-1:]
        for test_season in trials.select_evaluation_seasons(session, requested_seasons):
            iterations, ablation = backfit_ablation.run_ablation(session, base_recipe, test_season)
            print_backfit_ablation(test_season, iterations, ablation)
