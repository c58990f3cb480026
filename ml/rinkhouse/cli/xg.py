"""Commands that gate, train, score, explain, promote and roll back xG models."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rinkhouse.core.console import print_message, print_table
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home

if TYPE_CHECKING:
    from rinkhouse.xg.recipe_schema import Recipe

app = typer.Typer()

RecipeName = Annotated[str, typer.Option("--recipe", help="A recipe's name, or its file.")]
OptionalRecipeName = Annotated[
    str | None, typer.Option("--recipe", help="A recipe's name, or its file.")
]


@app.command()
def gate(name: OptionalRecipeName = None) -> None:
    """Run the leak gates on every feature, or on a recipe's. Fits nothing.

    \b
    Example:
      rinkhouse gate --recipe baseline
    """
    from rinkhouse.xg import recipe, shot_gates
    from rinkhouse.xg.dataset import ShotDataset
    from rinkhouse.xg.experiments import trials

    home = Home.from_environment()
    named_recipe = recipe.load_recipe(home, name) if name else None
    with trials.open_feature_session(home) as session:
        features = [
            column
            for column, metadata in shot_gates.get_column_metadata(session).items()
            if metadata.get("role") == "feature"
        ]
        selected_recipe = named_recipe or recipe.Recipe("all features", features)
        shots = ShotDataset(session.connection, selected_recipe)
        shot_gates.check_columns(session, selected_recipe.features)
        for season in trials.list_seasons(session):
            shot_gates.check_features(session.home, shots, season)
            print(f"{season}: {len(selected_recipe.features)} features pass")


@app.command()
def train(name: RecipeName = "default") -> None:
    """Fit a recipe walk-forward, as the challenger. Nothing published changes.

    \b
    Example:
      rinkhouse train --recipe my-recipe && rinkhouse promote --dry-run
    """
    from rinkhouse.cli.render.xg import print_season_metrics
    from rinkhouse.xg import recipe, shot_gates
    from rinkhouse.xg.experiments import trials
    from rinkhouse.xg.registry import mlflow_tracking, releases

    home = Home.from_environment()
    selected_recipe = recipe.load_recipe(home, name)
    with trials.open_feature_session(home, selected_recipe) as session:
        shot_gates.check_columns(session, selected_recipe.features)
        trial = trials.run_walk_forward(session, selected_recipe, trials.list_seasons(session))
        shots = trial.shots
        run_id = mlflow_tracking.log_run(
            trial.trainer, trial.model, shots, "train", alias="challenger"
        )
        releases.save_challenger(home, selected_recipe)
    print_season_metrics(shots)
    print_message(
        f"{selected_recipe.name} is the challenger (MLflow run {run_id}). "
        "Next: rinkhouse promote --dry-run"
    )


@app.command()
def score(name: OptionalRecipeName = None) -> None:
    """Score new games with the served model, or print another recipe's scores as CSV.

    Nothing is published until the next build.

    \b
    Examples:
      rinkhouse score && dbt build && rinkhouse publish
      rinkhouse score --recipe all-attempts > attempts.csv
    """
    from rinkhouse.warehouse.export import write_csv
    from rinkhouse.xg import recipe
    from rinkhouse.xg.experiments import trials

    home = Home.from_environment()
    selected_recipe = recipe.load_recipe(home, name) if name else None
    with trials.open_feature_session(home) as session:
        seasons = trials.list_seasons(session)
        if selected_recipe:
            scores = trials.run_walk_forward(session, selected_recipe, seasons).scores
            write_csv(session.connection.from_df(scores.drop(columns="revision")), sys.stdout)
        else:
            counts = trials.refresh_and_read_scores(session, seasons).value_counts("scoring_method")
            print_table(["scoring_method", "shots"], counts.items())


@app.command()
def explain(
    game_id: Annotated[int, typer.Argument(help="The shot's game_id in fct_shot.")],
    event_id: Annotated[int, typer.Argument(help="The shot's event_id in fct_shot.")],
) -> None:
    """Show one shot's xG by feature.

    The baseline and the contributions add up to the log odds of the published xG.

    \b
    Example:
      rinkhouse explain 2023020417 154
    """
    from rinkhouse.cli.render.shot_explanation import print_explanation
    from rinkhouse.warehouse.connections import open_marts
    from rinkhouse.xg.shot_explanation import explain_shot

    home = Home.from_environment()
    with open_marts(home) as marts:
        explanation = explain_shot(home, marts, game_id, event_id)
    if explanation is None:
        print(f"Event {event_id} of game {game_id} is a blocked attempt, which has no xG.")
    else:
        print_explanation(explanation)


@app.command()
def promote(
    name: OptionalRecipeName = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print the decision.")] = False,
    overrule: Annotated[
        str | None, typer.Option(metavar="REASON", help="Promote despite unmet criteria.")
    ] = None,
    rescore: Annotated[
        bool, typer.Option("--rescore", help="Refit the serving recipe on the current features.")
    ] = False,
) -> None:
    """Evaluate the challenger, or a recipe, and serve it if it meets the promotion criteria.

    --overrule does not apply to gates or leak tests. Exits 0 only if the recipe is approved.
    If it is interrupted, run the same command again.

    \b
    Examples:
      rinkhouse promote --dry-run
      rinkhouse promote --rescore
      rinkhouse promote --recipe baseline --overrule "to match last year's report"
    """
    from rinkhouse.cli.render.xg import format_rejection, print_decision
    from rinkhouse.pipeline.promote import promote_recipe

    home = Home.from_environment()
    if overrule is not None and not overrule.strip():
        raise RinkhouseError("--overrule needs a reason, which is recorded in mart_promotion.")
    challenger = _load_challenger(home, name, rescore)
    decision = promote_recipe(home, challenger, overrule, dry_run, print_decision)
    if not decision.is_approved(overrule):
        raise RinkhouseError(format_rejection(challenger.name, decision))
    print(f"\n{challenger.name} {'would be' if dry_run else 'is'} promoted.")


def _load_challenger(home: Home, name: str | None, rescore: bool) -> "Recipe":
    from rinkhouse.xg import recipe
    from rinkhouse.xg.registry import releases

    if rescore and name:
        raise RinkhouseError(
            "--rescore refits the serving recipe, so it cannot be given with --recipe."
        )
    if rescore:
        if (release := releases.get_serving_release(home)) is None:
            raise RinkhouseError("There are no scores to rescore. Run `rinkhouse build`.")
        return release.recipe
    if name:
        return recipe.load_recipe(home, name)
    if (challenger := releases.load_challenger(home)) is None:
        raise RinkhouseError("There is no challenger. Run `rinkhouse train`, or give --recipe.")
    return challenger


@app.command()
def rollback() -> None:
    """Restore the model before the last promotion, with its pinned scores unchanged.

    If it is interrupted, run it again: that finishes the same rollback.

    \b
    Example:
      rinkhouse rollback
    """
    from rinkhouse.pipeline.promote import roll_back_release

    print(f"{roll_back_release(Home.from_environment())} serves again.")


@app.command()
def starter(
    path: Annotated[Path, typer.Argument(help="The CSV file to write.")],
    through_season: Annotated[int, typer.Option(help="The last season to train on.")] = 99999999,
) -> None:
    """Refit the seeded model that scores a home with too few shots to train on.

    \b
    Example:
      rinkhouse starter seeds/xg/xg_starter.csv --through-season 20222023
    """
    from rinkhouse.core.atomic_write import write_text_atomically
    from rinkhouse.xg import recipe
    from rinkhouse.xg.experiments import trials
    from rinkhouse.xg.starter_model import refit_starter_model
    from rinkhouse.xg.trainer import Trainer

    with trials.open_feature_session(Home.from_environment()) as session:
        seed = refit_starter_model(
            Trainer(session, recipe.load_recipe(session.home, "starter")), through_season
        )
    write_text_atomically(path, seed.to_csv(index=False, float_format="%.5g"))
    print(f"Wrote {len(seed)} terms to {path}")
