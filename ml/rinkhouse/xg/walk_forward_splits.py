"""Assigns each game to a model that is trained only on games of earlier dates."""

from dataclasses import dataclass

import pandas as pd

from rinkhouse.xg.recipe_schema import Recipe

TOP_UP_AFTER_GAMES = (30, 80, 160, 280, 440, 640, 880, 1160)
MIN_TRAINING_SHOTS = 4_000
# Higher than MIN_TRAINING_SHOTS, since cross-fitting a first season also uses its later games.
MIN_FIRST_SEASON_SHOTS = 30_000
CROSS_FIT_SHOTS = 60_000


@dataclass(frozen=True)
class WalkForwardSplit:
    base_key: str
    base_games: pd.DataFrame
    """The training games of the base model."""
    top_up_games: pd.DataFrame
    """The season's games between the base model's cutoff and `scored_games`."""
    scored_games: pd.DataFrame


def select_training_window(games: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """Return the `games` of the latest `recipe.window` seasons that the recipe does not exclude.

    A season with fewer than MIN_TRAINING_SHOTS shots does not count toward the window.
    """
    eligible_games = games[~games["season"].isin(recipe.exclude_seasons)]
    shot_counts = eligible_games.groupby("season")["shot_count"].sum()
    full_seasons = shot_counts.index[shot_counts >= MIN_TRAINING_SHOTS]
    if len(full_seasons) < recipe.window:
        return eligible_games
    return eligible_games[eligible_games["season"] >= full_seasons[-recipe.window]]


def build_splits(games: pd.DataFrame, season: int, recipe: Recipe) -> list[WalkForwardSplit]:
    """Return the splits of `season` in date order. Games with too little history are in none.

    `games` is `ShotDataset.games`.
    """
    season_games = games[games["season"] == season]
    dates = season_games["game_date"]
    history = select_training_window(
        games[(games["season"] < season) & (games["game_date"] < dates.min())], recipe
    )
    top_up_counts = TOP_UP_AFTER_GAMES if recipe.top_up is not None else ()
    cutoffs = [
        "",
        *sorted({dates.iloc[count - 1] for count in top_up_counts if count <= len(season_games)}),
    ]
    base_games = history if history["shot_count"].sum() >= MIN_TRAINING_SHOTS else None
    base_cutoff, splits = "", []
    for cutoff, next_cutoff in zip(cutoffs, [*cutoffs[1:], dates.max()], strict=True):
        available_games = pd.concat([history, season_games[dates <= cutoff]])
        # A top-up is a small correction, so refit the base model when its data has doubled.
        if available_games["shot_count"].sum() >= (
            MIN_FIRST_SEASON_SHOTS if base_games is None else 2 * base_games["shot_count"].sum()
        ):
            base_games, base_cutoff = available_games, cutoff
        scored_games = season_games[(dates > cutoff) & (dates <= next_cutoff)]
        if base_games is not None and len(scored_games):
            top_up_games = season_games[(dates > base_cutoff) & (dates <= cutoff)]
            splits.append(
                WalkForwardSplit(f"{season}/{base_cutoff}", base_games, top_up_games, scored_games)
            )
    return splits


def select_cross_fit_games(games: pd.DataFrame, unscored: pd.DataFrame) -> pd.DataFrame:
    """Return the `unscored` games, and the earliest `games` up to CROSS_FIT_SHOTS shots."""
    is_early = games["shot_count"].cumsum() <= CROSS_FIT_SHOTS
    return games[is_early | games["game_id"].isin(unscored["game_id"])]
